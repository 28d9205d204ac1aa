"""The editor page: its ES modules and styles, and the one-file form of it.

`editor.js` starts the live page and `standalone.js` the one-file form. Both start `viewer.js`.

    base/     elements, buttons, commands, and the geometry of a drag
    model/    the state, which every part watches; the graph; the view as a link
    canvas/   the picture: the camera, the scene, and the pointer
    panels/   the inspector
    matrix/   the dependency matrix
    chrome/   the bar, the list of nodes, dialogs, and the viewer's commands
    live/     the server: following the file, and the queue that saves edits
    edit/     making edits, and showing them before the server has them

The one-file form has neither of the last two, so the others reach them only by `extensions`.
"""
