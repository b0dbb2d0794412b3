"""Reading saved pictures with other libraries."""

import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image

XLINK = "{http://www.w3.org/1999/xlink}href"


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image, int)


class Svg:
    def __init__(self, path):
        self.root = ElementTree.parse(path).getroot()
        self.size = [float(side) for side in self.root.get("viewBox").split()[2:]]
        self.scale = int(self.root.get("width")) / self.size[0]

    def all(self, group, tag):
        return self.root.findall(f".//*[@id='{group}']//{{*}}{tag}")

    def texts(self, group):
        return [text.text for text in self.all(group, "text")]

    def images(self):
        links = (one.get(XLINK) for one in self.root.findall(".//{*}image"))
        return [Image.open(io.BytesIO(base64.b64decode(link.split(",")[1]))) for link in links]

    def circles(self, group="nodes"):
        """Rows of x, y and the outer radius, with the fill of each, from back to front."""
        found = self.all(group, "circle")
        rows = [
            [float(c.get(name, 0)) for name in ("cx", "cy", "r", "stroke-width")] for c in found
        ]
        rows = np.reshape(rows, (-1, 4))
        rows[:, 2] += rows[:, 3] / 2
        return rows[:, :3], [circle.get("fill") for circle in found]

    def paths(self, group):
        """The corners of each, as complex numbers."""
        numbers = (re.findall(r"-?[\d.]+", path.get("d")) for path in self.all(group, "path"))
        return [np.array(found, float).view(complex) for found in numbers]
