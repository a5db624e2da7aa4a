// QProcess starts a child that shares its parent's memory, which TSan does not survive. Linked into
// a program, this gives the child a copy, as fork does.
#include <linux/sched.h>

using ChildMain = int (*)(void*);

extern "C" int tsanClone(ChildMain, void*, int, void*, int*, void*,
                         int*) asm("__interceptor_clone");

extern "C" int clone(ChildMain child, void* stack, int flags, void* argument, int* parentId,
                     void* storage, int* childId) {
  return tsanClone(child, stack, flags & ~CLONE_VM, argument, parentId, storage, childId);
}
