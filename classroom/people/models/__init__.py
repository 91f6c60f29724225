from classroom.common.models import Receipt

from .accounts import Tally, Teacher, User
from .classes import Class, Group
from .links import Link
from .students import Stay, Student

__all__ = ["Class", "Group", "Link", "Receipt", "Stay", "Student", "Tally", "Teacher", "User"]
