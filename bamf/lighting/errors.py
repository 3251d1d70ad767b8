class SceneError(ValueError):
    """A scene, view or buffer size that cannot be lit."""


class BackendError(RuntimeError):
    """A back end that this machine cannot provide, or that has been closed."""
