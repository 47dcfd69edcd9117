from .cytoscape.desktop import Cytoscape as Cytoscape
from .cytoscape.open_network import OpenNetwork as OpenNetwork
from .errors import CytoscapeError as CytoscapeError
from .errors import GeneNetValError as GeneNetValError
from .errors import InputError as InputError
from .errors import KeggError as KeggError
from .errors import OutputError as OutputError
from .errors import SourceError as SourceError
from .example import example_network as example_network
from .example import example_pathways as example_pathways
from .io.read import read_network as read_network
from .network import Network as Network
from .references.kegg.reference import Kegg as Kegg
from .references.kegg.source import load_kegg as load_kegg
from .references.model import Reference as Reference
from .references.own import load_reference as load_reference
from .references.registry import load_source as load_source
from .references.registry import load_sources as load_sources
from .report.output import write_outputs as write_outputs
from .scoring.result import Result as Result
from .scoring.run import score as score
from .scoring.snapshot import Snapshot as Snapshot
from .studies import compare as compare
from .studies import noise as noise
from .studies import roc as roc
from .studies import sweep as sweep

__version__: str
