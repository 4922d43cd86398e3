from graphlib import TopologicalSorter

import grimp


def test_no_import_circle_runs_through_a_packages_own_module():
    """import-linter compares siblings, and so misses a module that imports the `__init__.py` above it."""
    graph = grimp.build_graph("cardhall.engines", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    in_order = list(TopologicalSorter(imports).static_order())  # raises CycleError, which names the circle
    assert in_order.index("cardhall.engines.bots.thinking") < in_order.index("cardhall.engines.bots")
