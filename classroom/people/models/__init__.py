from .accounts import Invitation, Teacher, User
from .classes import Class, Group
from .students import Student
from .tally import Tally

__all__ = ["Class", "Group", "Invitation", "Student", "Tally", "Teacher", "User"]
