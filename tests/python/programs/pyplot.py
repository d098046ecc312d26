import matplotlib.pyplot as plt
import numpy as np
from matplotlib import colors


def show(*sequences):
    print(*([round(float(value), 2) for value in values] for values in sequences))


def show_limits():
    show(plt.xlim(), plt.ylim())
    plt.close()


first, second = plt.plot([1, 2, 5], [[0, 1], [2, 3], [4, 10]])
(third,) = plt.plot([3, 4], "r--o", lw=3, label="third")
print([colors.to_hex(line.get_color()) for line in (first, second, third)], third.get_linestyle(), third.get_marker())
print(plt.gca().get_legend_handles_labels()[1])
show(plt.yticks()[0])
show_limits()
plt.bar(["a", "b"], [3, 5])
show_limits()
plt.imshow(np.zeros((2, 3)))
show_limits()
plt.semilogy([1, 100])
plt.xlim(right=4)
show_limits()
counts, edges, bars = plt.hist([1, 2, 2, 3, 7], bins=3, density=True)
show(counts, edges, [bar.get_height() for bar in bars])
show_limits()
show(plt.contourf([[0, 1], [2, 3.3]]).levels, plt.scatter([1, 2], [3, 4], c=[5, 9]).get_clim())

figure, axes = plt.subplots(2, 3, sharex=True, figsize=(4, 2))
axes[0, 0].set_xlim(2, 3)
print(axes.shape, repr(figure), plt.gcf() is figure, plt.get_fignums())
show(axes[1, 2].get_xlim())
print([colors.to_hex(color) for color in ["k", "C1", "tab:green", "0.5", "salmon", (0, 0, 1), plt.cm.viridis(0.5)]])
plt.savefig("figure.png")
print(plt.imread("figure.png").shape, plt.imread("figure.png")[0, 0])
for wrong in [([1, 2], [1]), ([1], "rq")]:
    try:
        plt.plot(*wrong)
    except ValueError:
        print("refused")
