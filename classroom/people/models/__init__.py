from .accounts import Invitation, Teacher, User
from .classes import Class, Group
from .links import FamilyLink, SubstituteLink
from .receipt import Receipt
from .students import Student
from .tally import Tally

__all__ = [
    "Class",
    "FamilyLink",
    "Group",
    "Invitation",
    "Receipt",
    "Student",
    "SubstituteLink",
    "Tally",
    "Teacher",
    "User",
]
