# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""Work out each ranking from hwloc's tree alone, and compare it with the registry's.

The one argument is a file of distance.sh's surveys. The output is a test for each.
"""
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

DEVICE, SWITCH, ROOT_PORT, HOST_BRIDGE, NODE, OTHER_NODE, NO_PATH = range(7)
Object = ElementTree.Element
# An object and its ancestors, from the machine down.
Chain = list[Object]


def chains(chain: Chain) -> list[Chain]:
    return [chain] + [found for child in chain[-1].findall("object")
                      for found in chains(chain + [child])]


def locate(place: str, link: str, tree: list[Chain]) -> Chain:
    """A CPU, or the last PCI function in a device's path in sysfs. Empty if there is neither."""
    kind, index = place.split(":")
    addresses = re.findall(r"/(\w{4}:\w\w:\w\w\.\w)", link)
    if kind == "cpu":
        wanted = {"type": "PU", "os_index": index}
    elif addresses:
        wanted = {"pci_busid": addresses[-1]}
    else:
        return []
    return next(chain for chain in tree if wanted.items() <= chain[-1].attrib.items())


def nodes(chain: Chain) -> int:
    return next(int(item.attrib["nodeset"], 16) for item in chain[::-1] if "nodeset" in item.attrib)


def slot(chain: Chain) -> str:
    return chain[-1].attrib["pci_busid"][:-2]


def rank(a: Chain, b: Chain) -> tuple[int, ...]:
    """The distance, and then what orders equal distances."""
    if not a:
        return (NO_PATH,)
    shared = sum(x is y for x, y in zip(a, b))
    ancestor = a[shared - 1]
    bridges = len(a) + len(b) - 2 * shared - 1
    if ancestor.get("type") == "PCIDev":
        return (DEVICE, 0)
    if ancestor.get("type") != "Bridge":
        # A device on no node is attached above all of them.
        if nodes(a).bit_count() > 1 or nodes(b).bit_count() > 1:
            return (OTHER_NODE, 1)
        return (NODE,) if nodes(a) == nodes(b) else (OTHER_NODE, 0)
    if slot(a) == slot(b):
        return (DEVICE, 1)
    if ancestor.get("bridge_type") == "0-1":
        return (HOST_BRIDGE, bridges)
    # A way through one switch crosses two downstream ports, and the upstream port between them.
    return (SWITCH if bridges == 3 else ROOT_PORT, -shared, bridges)


def physical(chain: Chain, tree: list[Chain]) -> Chain:
    """hwloc does not tell virtual functions apart. QEMU's follow their NVMe controller's."""
    if not chain or not chain[-1].get("pci_type", "").startswith("0108"):
        return chain
    return next(other for other in tree if other[-1].get("pci_busid") == slot(chain) + ".0")


def compare(survey: str) -> tuple[int, list[str]]:
    """The number of pairs, and the differences."""
    xml = survey[survey.index("<topology"):survey.index("</topology>")] + "</topology>"
    tree = chains([ElementTree.fromstring(xml)])
    links = re.findall(r"^link '\./(.*)/device' -> '(.*)'", survey, flags=re.M)
    where = {place: physical(locate(place, link, tree), tree) for place, link in links}
    kinds = ["cpu", "gpu", "net", "nvme", "pci"]

    def ranking(origin: str, kind: str) -> list[str]:
        ranks = sorted(((DEVICE, -1) if place == origin else rank(where[origin], chain),
                        int(place.split(":")[1]), place)
                       for place, chain in where.items() if chain and place.startswith(kind + ":"))
        return [f"{place}={order[0]}" for order, _, place in ranks]

    wanted = [["nth", origin, *ranking(origin, kind)]
              for origin in where if origin.split(":")[0] in kinds for kind in kinds]
    found = [line.split() for line in survey.splitlines() if line.startswith("nth ")]
    wrong = [f"hwloc has {' '.join(line)}" for line in wanted if line[2:] and line not in found]
    wrong += [f"keymix has {' '.join(line)}" for line in found if line not in wanted]

    files = re.findall(r"^ranked (.*)/ranked/(\w+):(.*)", survey, flags=re.M)
    wrong += [f"{origin}/ranked/{kind} has {text}" for origin, kind, text in files if kind in kinds
              and text.split() != [item.split("=")[0] for item in ranking(origin, kind)]]
    if not files or not found:
        wrong.append("the survey has no rankings")
    return sum(len(line) - 2 for line in found), wrong


def main() -> None:
    surveys = re.split(r"^survey ", Path(sys.argv[1]).read_text(), flags=re.M)[1:]
    print(f"1..{len(surveys)}")
    for survey in surveys:
        pairs, wrong = compare(survey)
        for line in sorted(wrong, key=lambda line: line.split()[2:])[:10]:
            print(f"# {line}")
        verdict = "not ok" if wrong else "ok"
        print(f"{verdict} - {pairs} pairs agree with hwloc {survey.splitlines()[0]}")


if __name__ == "__main__":
    main()
