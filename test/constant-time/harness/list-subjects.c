// Names the back ends that run on this CPU.
#include <stdio.h>

#include "subjects.h"

int main(void) {
  for (size_t i = 0; subject_at(i); i++) puts(subject_at(i)->name);
  return 0;
}
