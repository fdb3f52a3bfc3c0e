"""No module of the app imports itself by way of others, even inside a function."""

from graphlib import TopologicalSorter

import grimp


def test_no_import_goes_round_in_a_circle():
    graph = grimp.build_graph("affray", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # A cycle raises, and names its modules.
    assert set(TopologicalSorter(imports).static_order()) == graph.modules
