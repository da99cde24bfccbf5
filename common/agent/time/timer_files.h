/* timerfd in game time. The game gets an eventfd, which reads and polls alike. Any thread. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

bool timer_files_exist(void);
bool timer_files_hold(int fd);
void timer_files_forget(int fd);

/* When the next one expires, or NEVER_NS. */
int64_t timer_files_next_due_ns(void);

/* Makes those readable that have expired by now. */
void timer_files_expire(void);
