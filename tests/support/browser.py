"""Run in a network namespace: finds a Wyoming server by zeroconf, and speaks through it."""

import queue
import sys

from zeroconf import ServiceBrowser, ServiceStateChange, Zeroconf

from tests.support.peer import Peer

changes = queue.SimpleQueue()


def wait_for(wanted):
    while (change := changes.get(timeout=30))["state_change"] is not wanted:
        pass
    return change


with Zeroconf(interfaces=[sys.argv[1]]) as zeroconf:
    ServiceBrowser(zeroconf, "_wyoming._tcp.local.", [lambda **change: changes.put(change)])
    found = wait_for(ServiceStateChange.Added)
    service = zeroconf.get_service_info(found["service_type"], found["name"])
    with Peer((service.parsed_addresses()[0], service.port)) as peer:
        print(found["name"], peer.say("Hello.")[-1].type, flush=True)
    print(wait_for(ServiceStateChange.Removed)["name"], "withdrawn")
