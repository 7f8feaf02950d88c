"""The steps that connect Home Assistant to this daemon, over Wyoming."""

from urllib.parse import urlsplit

from utterd.web.connecting.deployment import (
    Address,
    Deployment,
    Guide,
    is_loopback,
    open_to_network,
)

_USUAL_PORT = 10200
_OPEN = "In Home Assistant, open Settings, then Devices & services."
_ADD = "Choose Add integration, then Wyoming Protocol, and enter:"
_ACCEPT = (
    "Add the Wyoming Protocol device that it has discovered. If there is none, add that "
    "integration with:"
)


def guide(deployment: Deployment, page_url: str) -> Guide:
    """`page_url` is where the reader's browser found the page."""
    listener = open_to_network(deployment.wyoming)
    if not listener:
        return _for_closed_daemon(deployment, page_url)
    if deployment.kind == "app":
        return Guide([_OPEN, _ACCEPT], _values(f"`{deployment.host_name}`", listener.port))
    return _for_listener(deployment, listener, page_url)


def _for_closed_daemon(deployment: Deployment, page_url: str) -> Guide:
    """Say how to open the daemon to the network, and what to enter once that is done."""
    local = deployment.wyoming[0] if deployment.wyoming else None
    is_contained = deployment.kind in ("container", "app")
    opened = Address("0.0.0.0", local.port if local else _USUAL_PORT)
    steps, notes = [deployment.how_to_listen("listen", f"tcp://{opened}")], []
    if local in deployment.from_systemd:  # the two must agree, or the daemon finds its port taken
        systemctl = "sudo systemctl" if deployment.kind == "system service" else "systemctl --user"
        steps.insert(
            0,
            f"Run `{systemctl} edit --full utterd.socket`, and change `ListenStream={local}` to "
            f"`ListenStream={opened}`. Stop utterd, and restart that socket.",
        )
    state = "Wyoming has no TCP port so far."
    if local:
        state = f"Only this {'container' if is_contained else 'machine'} can connect so far."
    if local and not is_contained:
        notes.append(
            "A Home Assistant that runs on this machine, and shares its network, needs no change "
            f"to utterd. Give it the host `{local.host}` and the port `{local.port}`."
        )
    steps[0] = f"{state} {steps[0]}"
    if "listen" in deployment.awaiting_restart:
        return Guide(steps)  # the next steps depend on the new address
    then = _for_listener(deployment, opened, page_url)
    return Guide(steps + then.steps, then.values, notes + then.notes)


def _for_listener(deployment: Deployment, listener: Address, page_url: str) -> Guide:
    if deployment.kind == "container" and not deployment.announced:
        return _for_container(listener, page_url)
    host, notes = deployment.host_of(listener), deployment.notes_on_allow
    if not deployment.zeroconf:
        cause = deployment.overridden.get("zeroconf")
        cause = "`--no-zeroconf`" if cause == "--zeroconf" else deployment.place_of("zeroconf")
        notes.append(f"Home Assistant will not discover utterd, because of {cause}.")
    if listener in deployment.wyoming and "listen" in deployment.awaiting_restart:
        notes.append(deployment.how_to_apply("listen"))
    values = _values(f"`{host}`" if host else "This machine has no network address.", listener.port)
    return Guide([_OPEN, _ACCEPT if deployment.announced else _ADD], values, notes)


def _for_container(listener: Address, page_url: str) -> Guide:
    """A container cannot see its host's address, or which ports are published."""
    port, seen = listener.port, urlsplit(page_url).hostname
    host = "The address of the machine that runs the container"
    if seen and not is_loopback(seen):
        host += f". This browser reaches the page at `{seen}`"
    publish = (
        f"See that the container’s port {port} is published, as by `-p {port}:{port}` or under "
        "`ports` in `compose.yaml`. If it is published as another port, enter that one below."
    )
    discovery = (
        "Home Assistant discovers a container only if it has `network_mode: host` and "
        "`UTTERD_ZEROCONF=true`."
    )
    return Guide([publish, _OPEN, _ADD], _values(host, port), [discovery])


def _values(host: str, port: int) -> dict[str, str]:
    return {"Host": host, "Port": f"`{port}`"}
