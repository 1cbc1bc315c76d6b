"""Pictures as shapes that change with time. It knows no physics and no file format.

A ``Scene`` is one panel of a figure. Its lengths are in *units* of the picture, each about a pixel,
with y running down. A point is the complex number x + iy. The *phase* of an instant is its share of
the run, from 0 to 1.

- What a scene is made of: ``shapes``, ``tracks``, ``stock_shapes``, ``legend``, ``lettering``
  and ``math_layout``.
- Panels: ``layout`` gives them their sizes. ``motion_panel`` and ``plot_panel`` draw them, and
  ``stills`` freezes them.
- Plots: ``plots`` describes one and ``overlay`` joins those of several runs. ``axes`` and ``ticks``
  fit the axes to the data.
- Placing things: ``viewport``, ``label_placement``, ``packing`` and ``coinciding_paths``.
- Keeping files small: ``bands``, ``joints``, ``repeats`` and ``fan_keyframes`` find few keyframes
  for tracks. ``traces``, ``bezier``, ``arc_lengths`` and ``reveal`` make a growing line from few
  curves.
"""
