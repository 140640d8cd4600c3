// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Frozen maps of strings against gperf: lookups, and the time to generate a table. */
#include <cstring>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "race.h"

struct keyword {
	const char *name;
	uint16_t value;
};

/* Too many for a branch predictor to learn. Their text lies in one buffer, as a parser's does. */
#define QUERIES (1U << 17)
static std::string input;
static uint8_t lengths[QUERIES];

#define FIND_LOOP(loop, found, result)                                        \
	LOOP uint64_t loop(void)                                              \
	{                                                                     \
		const char *text = input.data();                              \
		uint64_t sum = 0;                                             \
		for (uint32_t i = 0; i < QUERIES; text += lengths[i++] + 1) { \
			[[maybe_unused]] uint16_t value;                      \
			if (auto entry = found) {                             \
				sum += result;                                \
				KEEP(sum);                                    \
			}                                                     \
		}                                                             \
		return sum;                                                   \
	}
#define GPERF_LOOP FIND_LOOP(loop, in_word_set(text, lengths[i]), entry->value)
#define KEYMIX_LOOP(name) \
	FIND_LOOP(name##_loop, name##_find(&name, text, lengths[i], &value), entry *value)

#define register
/* clang-format off */
#include "strings.tables.h"
/* clang-format on */

enum miss { OTHER_STRING, ONE_LETTER_CHANGED };

static void make_queries(const std::vector<std::string> &strings, uint32_t hit_percent, miss kind)
{
	uint64_t state = 1, count = strings.size() / 2;

	input.clear();
	for (uint32_t i = 0; i < QUERIES; i++) {
		bool hit = keymix_splitmix(&state) % 100 < hit_percent;
		uint64_t n = keymix_splitmix(&state) % count;
		std::string query = strings[n + (hit || kind != OTHER_STRING ? 0 : count)];

		if (!hit && kind == ONE_LETTER_CHANGED)
			query[keymix_splitmix(&state) % query.size()] ^= 1;
		input += query + ' ';
		lengths[i] = query.size();
	}
}

static void race_strings(const std::string &stem, race_loop *ours, race_loop *by_length,
			 race_loop *by_strncmp)
{
	const contender finders[] = { BRANCHING_ONLY("keymix", ours),
				      BRANCHING_ONLY("gperf -l", by_length),
				      BRANCHING_ONLY("gperf -c", by_strncmp) };
	const struct {
		const char *name;
		uint32_t hit_percent;
		miss kind;
	} mixes[] = { { "all hits", 100, OTHER_STRING },
		      { "half hits", 50, OTHER_STRING },
		      { "no hits", 0, OTHER_STRING },
		      { "near misses", 0, ONE_LETTER_CHANGED } };
	std::ifstream file("build/bench/" + stem + ".txt");
	std::vector<std::string> strings(std::istream_iterator<std::string>(file), {});
	std::string count = std::to_string(strings.size() / 2);

	if (strings.empty())
		abort();
	for (const auto &mix : mixes) {
		make_queries(strings, mix.hit_percent, mix.kind);
		RACE(("host: find among " + count + " strings").c_str(),
		     (stem.substr(0, stem.find('_')) + ", " + mix.name).c_str(), finders, QUERIES,
		     true);
	}
}

static void time_command(const std::string &stem, const char *who, const std::string &command)
{
	uint64_t start = race_nanoseconds();

	if (system(("cd build/bench && " + command + " >/dev/null").c_str()))
		abort();
	race_print("host: build a table of 5000 strings", stem.substr(0, stem.find('_')).c_str(),
		   "milliseconds", who, (race_nanoseconds() - start) / 1000);
}

/* From the list to C source. keymix's time includes compiling its builder. */
static void race_builders(const std::string &stem)
{
	time_command(stem, "keymix",
		     "cc -I ../../freestanding/include ../../freestanding/tools/freeze.c " + stem +
			     ".list.c -o timed.run && ./timed.run");
	time_command(stem, "gperf", "gperf --seven-bit --compare-lengths " + stem + ".gperf");
}

int main()
{
#define RACE_STRINGS(stem) \
	race_strings(#stem, stem##_loop, stem##_lengths::loop, stem##_strncmp::loop)
	RACE_STRINGS(words_50);
	RACE_STRINGS(names_50);
	RACE_STRINGS(words_500);
	RACE_STRINGS(names_500);
	RACE_STRINGS(words_5000);
	RACE_STRINGS(names_5000);
	race_builders("words_5000");
	race_builders("names_5000");
}
