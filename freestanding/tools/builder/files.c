// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reading a file, and replacing the output whole or not at all. */
#include "builder.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* The tables go to the draft, which then takes the destination's place. */
static const char *draft, *destination;

/* Zeros follow the bytes, enough to end any record that the file cuts short. */
char *read_file(const char *path, size_t *size)
{
	FILE *file = fopen(path, "rb");
	struct stat status;
	char *bytes;

	if (!file || fstat(fileno(file), &status))
		give_up("cannot read %s: %s", path, strerror(errno));
	bytes = allocate((size_t)status.st_size + 1024, 1);
	*size = fread(bytes, 1, (size_t)status.st_size, file);
	if (ferror(file) || fclose(file))
		give_up("cannot read %s: %s", path, strerror(errno));
	return bytes;
}

static _Noreturn void cannot_write(const char *path)
{
	const char *reason = strerror(errno);

	if (draft)
		remove(draft);
	give_up("cannot write %s: %s", path ? path : "the tables", reason);
}

/* The builder does not know which files the list includes, so it replaces only its own. */
static void check_is_replaceable(const char *path)
{
	size_t size;
	const char *text = read_file(path, &size), *line = strstr(text, FIRST_LINE);

	if (size && (!line || (line != text && line[-1] != '\n')))
		give_up("%s is not a generated table; name another output, or remove it", path);
}

/* Send standard output to @path, unless that is NULL. */
void start_output(const char *path)
{
	struct stat status;
	bool exists;

	if (!path)
		return;
	exists = !stat(path, &status);
	/* A device or a pipe cannot be replaced, and is written as it is. */
	if (!exists || S_ISREG(status.st_mode)) {
		if (exists)
			check_is_replaceable(path);
		destination = exists ? realpath(path, NULL) : path;
		if (!destination)
			cannot_write(path);
		draft = new_text("%s.%ld.part", destination, (long)getpid());
	}
	/* A limit on a file's size is then an error like any other. */
	signal(SIGXFSZ, SIG_IGN);
	if (!freopen(draft ? draft : path, "w", stdout))
		cannot_write(path);
}

void finish_output(const char *path)
{
	if (ferror(stdout) || fclose(stdout) || (draft && rename(draft, destination)))
		cannot_write(path);
}
