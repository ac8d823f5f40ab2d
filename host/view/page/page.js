// The live page: a view, fed by the tool that serves it.
import { Feed } from "./feed.js";
import { View } from "./view.js";

new Feed(new View("quilt.png")).follow();
