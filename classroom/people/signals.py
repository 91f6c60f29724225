"""What `people` tells the packages above it. Each is sent inside the change's transaction."""

from django.dispatch import Signal

# With `school_class`, which is locked, just before a change to whether its children can play, to
# its time zone, or to who it has records of. Receivers record the days gone by.
class_changing = Signal()
# With `school_class`, which a teacher has just made to teach.
class_made = Signal()
# With `school_class`.
class_archived = Signal()
# With `school_class` and `teacher`.
teacher_left = Signal()
# With `students`, who are locked and already in their new class.
students_moved = Signal()
# With `school_class`, whose children are erased and which is about to be deleted.
class_emptied = Signal()
student_erased = Signal()
# With `student`, whose ways of signing in are all to be forgotten.
sign_in_reset = Signal()
