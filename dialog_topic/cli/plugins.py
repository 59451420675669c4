"""`dialog-topic plugins`: what is installed, and what failed to load."""

from argparse import ArgumentParser, Namespace
from typing import get_args

from dialog_topic.cli.terminal import RED, paint, print_table
from dialog_topic.core.errors import PluginError
from dialog_topic.core.progress import progress
from dialog_topic.plugin import conformance
from dialog_topic.plugin.hookspecs import Kind
from dialog_topic.plugin.registry import installed


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--check", action="store_true", help="also run each component on made-up data, and exit with 1 on a fault"
    )


def run(args: Namespace) -> int:
    found = installed()
    offers = sorted(found.offers.values(), key=lambda offer: get_args(Kind).index(offer.component.kind))
    rows = [(component.kind, component.name, package.name, package.version) for component, package in offers]
    print_table(["kind", "name", "package", "version"], rows)

    faults = [f'the plugin "{name}" failed to load: {reason}' for name, reason in found.failures.items()]
    if args.check:
        for (kind, name, _), _ in progress(offers, "checking"):
            try:
                conformance.check(kind, name)
            except PluginError as error:
                faults.append(f'the {kind} "{name}" failed its check: {error}')
    if faults:
        print("", *(paint(fault, RED) for fault in faults), sep="\n")
    elif args.check:
        print(f"\nall {len(offers)} components pass their checks")
    return int(args.check and bool(faults))
