import pytest

from tests.support.peer import Peer, samples_of


@pytest.fixture
def with_pretend_gpu(home):
    """Workers believe in CUDA. The humming engine never opens a graph, so it cannot tell."""
    (home.root / "sitecustomize.py").write_text(
        "import sys\n"
        "if 'utterd.speech.workers.host' in sys.orig_argv:\n"
        "    import onnxruntime, utterd.engines.runtime.devices as devices\n"
        "    devices._cuda_obstacle = onnxruntime.preload_dlls = lambda: None\n"
    )
    home.variables["PYTHONPATH"] += f":{home.root}"
    return home


def test_a_missing_device_says_what_to_install(home):
    home.add_hum()
    home.variables["CUDA_VISIBLE_DEVICES"] = ""
    for command in (["serve", "--uri", "tcp://127.0.0.1:0"], ["voices", "verify", "hum"]):
        output = home.run(*command, "--device", "cuda", status=1)
        assert "cuda is not available" in output
        assert "pip install" in output or "NVIDIA's driver" in output


def test_the_device_can_be_set_per_voice(with_pretend_gpu):
    home = with_pretend_gpu
    home.add_hum("first")
    home.add_hum("Second")
    with (
        home.daemon("--voice", "first", "--device", "second=cpu") as daemon,
        Peer(daemon.port) as peer,
    ):
        peer.say("Hi.", voice={"name": "Second"})
        assert "Loaded first on cuda" in daemon.log
        assert "Loaded Second on cpu" in daemon.log


def test_a_gpu_that_fails_to_load_is_left_only_under_auto(with_pretend_gpu):
    home = with_pretend_gpu
    home.add_hum(cpu_only=True)
    with home.daemon() as daemon:
        assert "Warning: hum failed on cuda, and moves to the CPU" in daemon.log
        assert "Loaded hum on cpu" in daemon.log
    home.run("serve", "--uri", "tcp://127.0.0.1:0", "--device", "cuda", status=1)


def test_a_gpu_is_left_only_after_repeated_failures(with_pretend_gpu):
    with_pretend_gpu.add_hum()
    with with_pretend_gpu.daemon() as daemon:
        for device in ("cuda", "cuda", "cpu"):
            with Peer(daemon.port) as peer:
                assert peer.say("fail")[-1].type == "error"
            with Peer(daemon.port) as peer:
                assert len(samples_of(peer.say("Again.")))
                assert peer.ask("utterd-status").data["models"] == [f"hum on {device}"]


def test_a_named_voice_can_have_its_own_device(with_pretend_gpu):
    home = with_pretend_gpu
    home.add_hum()
    home.configure("device: cpu\ndevices: {Brisk: cuda}\nnamed_voices: {brisk: {voice: hum}}")
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        peer.say("Hi.", voice={"name": "brisk"})
        assert peer.ask("utterd-status").data["models"] == ["hum on cpu", "hum on cuda"]
