"""Plots a robot's lidar scan beside its visibility polygon. Needs matplotlib.

python python/examples/lidar.py [PICTURE.png]
"""

import sys

import matplotlib.pyplot as plt
import numpy as np

import segcast

outline = [(0, 0), (0, 8), (12, 8), (12, 0)]
table = [(5.5, 1.5), (7.5, 1.5), (7.5, 2.7), (5.5, 2.7)]
partitions = [(8.5, 8, 8.5, 5.6), (8.5, 4.4, 8.5, 3.6), (8.5, 3.6, 12, 3.6), (0, 6, 2.5, 6)]
walls = segcast.Segments.join([segcast.from_paths([outline, table], closed=True), partitions])
scene = segcast.Scene(walls)

# People are circles: segments of no length, with a radius.
people = np.array([(5.5, 6.0), (3.2, 1.4)])
scene.set_moving(segcast.Segments(np.hstack([people, people]), radius=0.3))

position = (4.0, 4.0)
robot = segcast.Agents(position, heading=np.radians(10), fov_degrees=270, range=7)
scan = scene.scan(robot, beams=180)

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 3.9), layout="constrained")
for axes, title in ((left, "scene.scan: 180 beams"), (right, "scene.view: the visibility polygon")):
    scene.plot(axes)
    axes.plot(*position, "o", color="tab:blue", zorder=3)
    axes.set(title=title)

scan.plot(left)
left.plot(*scan.point[scan.hit].T, ".", color="tab:red", markersize=3)
scene.view(robot).plot(right)

if len(sys.argv) > 1:
    figure.savefig(sys.argv[1], dpi=90)
else:
    plt.show()
