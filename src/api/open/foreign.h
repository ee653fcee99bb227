/* Says what an input that is not a shader seems to be. */
#ifndef USH_API_OPEN_FOREIGN_H
#define USH_API_OPEN_FOREIGN_H

#include "base/job.h"

/* Such as "a PDB", or just "text"; NULL for other bytes. */
const char *ushi_guess_foreign(view bytes);

/* Fails the job with USH_ERROR_FORMAT, and is false. `bytes` is not empty. */
bool ushi_refuse_foreign(job *work, view bytes);

#endif
