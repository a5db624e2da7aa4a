#ifndef LIMIT
#define LIMIT 3
#endif
