from .accounts import Teacher, User
from .classes import Class, Group
from .students import Student

__all__ = ["Class", "Group", "Student", "Teacher", "User"]
