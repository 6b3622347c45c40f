from . import tl as tl
from ._check import check as check
from ._diagnosis import Diagnosis as Diagnosis
from ._diagnosis import Neighborhood as Neighborhood
from ._diagnosis import QualityCurve as QualityCurve
from ._estimators import DDHDS as DDHDS
from ._estimators import PCA as PCA
from ._estimators import ClassicalMDS as ClassicalMDS
from ._estimators import CurvilinearComponentAnalysis as CurvilinearComponentAnalysis
from ._estimators import LocalMDS as LocalMDS
from ._estimators import MapEstimator as MapEstimator
from ._estimators import PatchMDS as PatchMDS
from ._estimators import Sammon as Sammon
from ._estimators import StressEstimator as StressEstimator
from ._load import load as load
from ._placing import Placement as Placement
from ._report import Report as Report
from ._report import report as report
from ._run import TruemapWarning as TruemapWarning
from ._scorer import Scorer as Scorer
from ._sweep import Sweep as Sweep
from ._sweep import SweepEntry as SweepEntry
from ._sweep import sweep as sweep

__version__: str
