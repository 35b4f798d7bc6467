from tournament.models.events import Event, NameDisplay, Player, Team
from tournament.models.face import Crest
from tournament.models.history import Action, AuditEntry, Publication
from tournament.models.jobs import Job, JobKind, JobState
from tournament.models.live_tables import LiveTable
from tournament.models.officials import Official, Role
from tournament.models.penalties import Penalty
from tournament.models.practice import PracticeTable
from tournament.models.receipts import Receipt
from tournament.models.rounds import Absence, Bye, CutDraw
from tournament.models.self_scoring import HandQuery, PlayerEntry
from tournament.models.series import Award, Contest, Merge, Series, SeriesAction, SeriesEntry
from tournament.models.sign_ups import SignUp, SignUpState
from tournament.models.slips import Call, Phone, PhoneState, Slip
from tournament.models.stages import Onward, Seat, Stage, StageKind, Substitution, Table

__all__ = [
    "Absence",
    "Action",
    "AuditEntry",
    "Award",
    "Bye",
    "Call",
    "Contest",
    "Crest",
    "CutDraw",
    "Event",
    "HandQuery",
    "Job",
    "JobKind",
    "JobState",
    "LiveTable",
    "Merge",
    "NameDisplay",
    "Official",
    "Onward",
    "Penalty",
    "Phone",
    "PhoneState",
    "Player",
    "PlayerEntry",
    "PracticeTable",
    "Publication",
    "Receipt",
    "Role",
    "Seat",
    "Series",
    "SeriesAction",
    "SeriesEntry",
    "SignUp",
    "SignUpState",
    "Slip",
    "Stage",
    "StageKind",
    "Substitution",
    "Table",
    "Team",
]
