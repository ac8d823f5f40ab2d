VIEW = b"v\nfrom 0 -5 1\nat 0 0 0\nup 0 0 1\nangle 40\nhither 0\nresolution 8 8\n"


def seeds():
    yield VIEW + b"b 0 .5 1 # sky\r\nl 1 2 3\nl 1 2 3 1 1 1\nf 1 0 0 1 .5 32 .5 1.5\ns 0 0 0 -1"
    yield VIEW + b"c\n0 0 0 1\n0 0 1 0\np 3 0 0 0 1 0 0 0 1 0\n"
    yield VIEW + b"pp 3\n0 0 0 0 0 1\n1 0 0 0 0 1\n0 1e-16 1 0 0 1\n"
