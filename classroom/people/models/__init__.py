from .accounts import Invitation, Teacher, User
from .classes import Class, Group
from .links import FamilyLink, SubstituteLink
from .receipt import Receipt
from .students import Stay, Student
from .tally import Tally

__all__ = [
    "Class",
    "FamilyLink",
    "Group",
    "Invitation",
    "Receipt",
    "Stay",
    "Student",
    "SubstituteLink",
    "Tally",
    "Teacher",
    "User",
]
