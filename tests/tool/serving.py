"""What the tests ask of a render that serves."""

import json
import urllib.parse
import urllib.request

import numpy
from PIL import Image

from support.running import PATIENCE


def get(url, **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(url, headers=headers), timeout=PATIENCE) as response:
        return response.read()


def pixels(source):
    return numpy.array(Image.open(source).convert("RGBA"))


def status(url):
    return json.loads(get(url + "status.json"))


def port_of(url):
    return urllib.parse.urlsplit(url).port
