"""The errors that the lighting library raises."""


class SceneError(ValueError):
    """A scene, view or buffer size cannot be lit."""


class BackendError(RuntimeError):
    """This machine cannot provide the back end, or the renderer has been closed."""
