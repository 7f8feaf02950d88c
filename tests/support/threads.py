"""Keeps the threads of the many processes in a test run out of each other's way."""


def stop_onnxruntime_spinning():
    """Where processes share the cores, a thread that spins only delays the one it waits for."""
    import onnxruntime

    class SessionOptions(onnxruntime.SessionOptions):
        def __init__(self):
            super().__init__()
            self.add_session_config_entry("session.intra_op.allow_spinning", "0")

    onnxruntime.SessionOptions = SessionOptions
