"""The steps that connect Open WebUI to this daemon. Their values serve any OpenAI client."""

from urllib.parse import urljoin, urlsplit

from utterd.web.connecting.deployment import (
    Address,
    Deployment,
    Guide,
    is_loopback,
    open_to_network,
)

_OPEN = "In Open WebUI’s user menu, choose Admin Panel, then Settings, then Audio under Admin."
_ENTER = "Under Text-to-Speech, enter these values, and choose Save:"
_VOICES = "Open WebUI lists utterd’s voices the next time that you open those settings."


def guide(deployment: Deployment, page_url: str) -> Guide:
    """`page_url` is where the reader's browser found the page."""
    advise = {"app": _for_app, "container": _for_container}.get(deployment.kind, _for_machine)
    url, notes = advise(deployment, page_url)
    key = "Anything, such as `none`"
    if deployment.has_key:
        key = f"The value of {deployment.place_of('http_key')}"
    values = {
        "Text-to-Speech Engine": "`OpenAI`",
        "API Base URL": f"`{url}`",
        "API Key": key,
        "TTS Voice": f"`{deployment.default_voice}`",
        "TTS Model": "`tts-1`",
    }
    return Guide([_OPEN, _ENTER], values, [*notes, _VOICES])


def _for_machine(deployment: Deployment, page_url: str) -> tuple[str, list[str]]:
    listener = open_to_network(deployment.http) or deployment.http[0]
    host = deployment.host_of(listener) or "127.0.0.1"
    url, notes = _base_url(Address(host, listener.port)), []
    if is_loopback(listener.host):
        opening = deployment.how_to_listen("http", f"0.0.0.0:{listener.port}")
        notes.append(
            "That URL works only on this machine, and not from inside a container. If Open WebUI "
            f"runs in one, or elsewhere, open the port. {opening} This page then gives the new URL."
        )
    else:
        notes += deployment.notes_on_allow
        if "http" in deployment.awaiting_restart:
            notes.append(deployment.how_to_apply("http"))
    page = urlsplit(page_url)
    ports = [each.port for each in deployment.http]
    is_direct = page.scheme == "http" and page.path == "/" and (page.port or 80) in ports
    if page.hostname and not is_direct:
        proxied = urljoin(page_url, "v1")
        notes.append(
            f"This browser comes through a proxy or a tunnel. By that way it is `{proxied}`."
        )
    return url, notes


def _for_container(deployment: Deployment, page_url: str) -> tuple[str, list[str]]:
    """The container's own address is of no use outside it, but the browser's way in is."""
    listener, notes = open_to_network(deployment.http) or deployment.http[0], []
    port = listener.port
    if is_loopback(listener.host):  # which no published port leads to
        opening = deployment.how_to_listen("http", f"0.0.0.0:{port}")
        notes.append(
            f"Only this container can connect so far. {opening} For other machines, also publish "
            f"the port as `{port}:{port}`."
        )
    elif is_loopback(urlsplit(page_url).hostname or ""):
        notes.append(
            "That URL works only on the machine that runs the container, and not from inside "
            f"another one. For other machines, publish the port as `{port}:{port}`, and use that "
            "machine’s address."
        )
    names = [name for name in deployment.http_hosts if not {".", ":"} & set(name)]
    nearby = f"In the same Compose network, use `http://{names[0] if names else 'NAME'}:{port}/v1`."
    if not names:
        nearby += f" NAME is utterd’s service. Add it to {deployment.place_of('http_hosts')}."
    return urljoin(page_url, "v1"), [*notes, nearby]


def _for_app(deployment: Deployment, page_url: str) -> tuple[str, list[str]]:
    """The page's own address needs Home Assistant's login, so no other program can use it."""
    port = deployment.http[-1].port  # the first is for Home Assistant's proxy
    note = (
        "That URL works for other apps of this Home Assistant. For any other machine, open this "
        f"app’s Configuration tab, enter `{port}` for that port under Network, and restart the "
        f"app. Then use `http://ADDRESS:{port}/v1`, with Home Assistant’s address."
    )
    return _base_url(Address(deployment.host_name, port)), [note]


def _base_url(address: Address) -> str:
    return f"http://{address}/v1"
