// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * For flows.sh: send_flows CPU tcp|udp FIRST_PORT PORTS ROUNDS
 *
 * From one CPU, send a packet to each of some closed ports of 127.0.0.1, in each round.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Every sender has the same source port, so that they share their flows. */
static int open_socket(int type)
{
	struct sockaddr_in from = { AF_INET, htons(999), { htonl(INADDR_LOOPBACK) } };
	int fd = socket(AF_INET, type, 0), on = 1;

	if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on)) ||
	    bind(fd, (struct sockaddr *)&from, sizeof(from)))
		exit(1);
	return fd;
}

int main(int argc, char **argv)
{
	struct sockaddr_in to = { AF_INET, 0, { htonl(INADDR_LOOPBACK) } };
	cpu_set_t cpus = {};
	int tcp, fd;

	if (argc != 6)
		return 2;
	CPU_SET(atoi(argv[1]), &cpus);
	if (sched_setaffinity(0, sizeof(cpus), &cpus))
		return 1;
	tcp = !strcmp(argv[2], "tcp");
	fd = open_socket(tcp ? SOCK_STREAM : SOCK_DGRAM);
	for (int ports = atoi(argv[4]), i = 0; i < ports * atoi(argv[5]); i++) {
		to.sin_port = htons(atoi(argv[3]) + i % ports);
		if (tcp ? !connect(fd, (struct sockaddr *)&to, sizeof(to)) ||
				    errno != ECONNREFUSED :
			  sendto(fd, "ping", 4, 0, (struct sockaddr *)&to, sizeof(to)) != 4)
			return 1;
	}
	return 0;
}
