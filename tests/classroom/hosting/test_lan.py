from ifaddr import IP, Adapter

from classroom.hosting.server import lan


def adapter(name, *addresses):
    return Adapter(name, name, [IP(address, 24, name) for address in addresses])


def test_the_classrooms_network_comes_first():
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("eth0", "169.254.3.3"),
        adapter("docker0", "172.17.0.1"),
        adapter("wlan0", ("fe80::1", 0, 0), "192.168.1.20"),
    ]
    assert lan.addresses(adapters) == ["192.168.1.20", "172.17.0.1", "169.254.3.3"]


def test_the_code_can_be_printed_where_there_is_only_ascii():
    assert lan.qr_code("http://192.168.1.20:8000/", "cp1252").isascii()
