"""This machine's address on the room's network. Only the interfaces are read; nothing is sent."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address

import ifaddr

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name their interfaces.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vboxnet|tun|tap|utun|wg|zt|ppp|ipsec)"
    r"|vpn|tailscale|zerotier|wireguard|wintun|virtualbox|vmware|hyper-v",
    re.IGNORECASE,
)


def network_address() -> str | None:
    return best_address(ifaddr.get_adapters())


def best_address(adapters: Iterable[ifaddr.Adapter]) -> str | None:
    """A private Wi-Fi or Ethernet address if there is one. No phone can reach a virtual one."""
    addresses = [
        IPv4Address(ip.ip)
        for adapter in adapters
        if not VIRTUAL.search(adapter.nice_name)
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [ip for ip in addresses if not (is_loopback(str(ip)) or ip.is_link_local)]
    # A bar's router nearly always hands out 192.168.x.x.
    usable.sort(key=lambda ip: (not ip.is_private, not str(ip).startswith("192.168.")))
    return str(usable[0]) if usable else None


def is_loopback(host: str) -> bool:
    """Whether a phone would take this name or address to mean itself."""
    try:
        ip = ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return ip.is_loopback or ip.is_unspecified
