"""Pictures as shapes that change with time. It knows no physics and no file format.

A ``Scene`` is one panel of a figure. Its lengths are in *units* of the picture, each about a pixel,
with y running down. A point is the complex number x + iy. The *phase* of an instant is its share of
the run, from 0 to 1.

- What a scene is made of: ``shapes``, ``tracks``, ``stock_shapes``, ``arrow_shapes``,
  ``appearing``, ``legend``, ``lettering`` and ``math_layout``.
- Panels: ``layout`` gives them their sizes. ``motion_panel`` and ``plot_panel`` draw them, and
  ``stills`` freezes them.
- Plots: ``plots`` describes one and ``overlay`` joins those of several runs. ``axes`` and ``ticks``
  fit the axes to the data. ``chart`` draws them around a ``plot_area``, which ``series_shapes``,
  ``function_lines``, ``moving_regions`` and ``event_marks`` fill, after ``clipping``.
- Placing things: ``geometry``, ``viewport``, ``arrow_layout`` and ``packing``. ``label_placement``
  keeps labels clear of ``obstacles``, by their ``footprints``. ``coinciding_paths`` and ``tangles``
  find lines that would be hard to tell apart.
- Keeping files small: ``bands``, ``joints``, ``jumps``, ``repeats`` and ``fan_keyframes`` find few
  keyframes for tracks. ``traces``, ``bezier``, ``arc_lengths`` and ``reveal`` make a growing line
  from few curves, and ``thinning`` makes a fixed one from few points.
"""
