/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Arduino's F("text") converts to const void *, but on these cores a plain load cannot read it.
 * KEYMIX_REFUSE_FLASH_TEXT() stops the build if @function is given one. After the name come the
 * parameters before the text, each with its comma. The overload has no type, so it is never chosen.
 * A parameter of the type keymix_bytes_in does the same at any place in a list.
 */
#ifndef KEYMIX_DETAIL_FLASH_TEXT_H
#define KEYMIX_DETAIL_FLASH_TEXT_H

/* clang-format off */
#if defined(__cplusplus) && (defined(__AVR__) || defined(ESP8266))
extern "C++" {
class __FlashStringHelper;
template <class Text> struct keymix_text_in { enum { flash = false }; };
template <> struct keymix_text_in<__FlashStringHelper> { enum { flash = true }; };
template <class Text> struct keymix_not_flash {
	static_assert(!keymix_text_in<Text>::flash,
		      "keymix: this call cannot read text in flash; leave out the F()");
};
struct keymix_bytes_in {
	const void *start;

	constexpr keymix_bytes_in(const void *bytes = nullptr) : start(bytes) {}
	template <class Text, class = typename keymix_not_flash<Text>::type>
	keymix_bytes_in(const Text *text);
	constexpr operator const void *() const { return start; }
};
}
#define KEYMIX_REFUSE_FLASH_TEXT(function, ...)                                               \
	extern "C++" template <class Text, class... Rest>                                     \
	typename keymix_not_flash<Text>::type function(__VA_ARGS__ const Text *, Rest...);
#else
typedef const void *keymix_bytes_in;
#define KEYMIX_REFUSE_FLASH_TEXT(function, ...)
#endif
/* clang-format on */

#endif
