from .accounts import Invitation, Teacher, User
from .classes import Class, Group
from .receipt import Receipt
from .students import Student
from .tally import Tally

__all__ = ["Class", "Group", "Invitation", "Receipt", "Student", "Tally", "Teacher", "User"]
