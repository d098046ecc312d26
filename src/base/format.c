#include "base/format.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/decimal.h"

typedef struct {
  char *at;
  size_t room;
  size_t length;
} Output;

// In the order of their characters in FLAGS.
enum { LEFT = 1, ZEROS = 2, PLUS = 4, SPACE = 8, KEEPS_POINT = 16 };
static const char FLAGS[] = "-0+ #";

typedef struct {
  int flags;
  int width;
  int precision;  // negative if none is given
  char sign;      // or 0
} Field;

static void put(Output *out, char c) {
  if (++out->length < out->room) out->at[out->length - 1] = c;
}

static void put_field(Output *out, const Field *field, const char *text, size_t length) {
  size_t end = out->length + field->width, used = length + (field->sign != 0);
  while (!(field->flags & (LEFT | ZEROS)) && out->length + used < end) put(out, ' ');
  if (field->sign) put(out, field->sign);
  while (!(field->flags & LEFT) && out->length + length < end) put(out, '0');
  while (length--) put(out, *text++);
  while (out->length < end) put(out, ' ');
}

static void set_sign(Field *field, bool is_negative) {
  field->sign = (char)(is_negative ? '-' : field->flags & PLUS ? '+' : field->flags & SPACE ? ' ' : 0);
}

static void put_string(Output *out, Field *field, const char *text) {
  size_t length = 0;
  while (length < (size_t)field->precision && text[length]) length++;
  field->flags &= ~ZEROS;
  put_field(out, field, text, length);
}

static void put_integer(Output *out, Field *field, char kind, uint64_t value) {
  char digits[22], *end = digits + sizeof digits, *first = end;
  unsigned base = kind == 'x' ? 16 : kind == 'o' ? 8 : 10;
  if (kind == 'd') set_sign(field, (int64_t)value < 0);
  if (field->sign == '-') value = -value;
  do *--first = "0123456789abcdef"[value % base];
  while (value /= base);
  put_field(out, field, first, end - first);
}

static void put_float(Output *out, Field *field, char kind, double value) {
  set_sign(field, signbit(value));
  if (!isfinite(value)) {
    field->precision = -1;
    put_string(out, field, isnan(value) ? "nan" : "inf");
    return;
  }
  int power, decimals = field->precision < 0 ? 6 : field->precision;
  uint64_t mantissa = (uint64_t)ldexp(frexp(fabs(value), &power), DBL_MANT_DIG);
  Decimal decimal;
  decimal_of(&decimal, mantissa, power - DBL_MANT_DIG);
  if (kind == 'g' && decimals) decimals--;
  decimal_round(&decimal, 1 + decimals + (kind == 'f' ? decimal.exponent : 0));
  bool is_scientific = kind == 'e' || (kind == 'g' && (decimal.exponent < -4 || decimal.exponent > decimals));
  if (kind == 'g' && !is_scientific) decimals -= decimal.exponent;
  if (kind == 'g' && !(field->flags & KEEPS_POINT)) decimals = 0;
  char text[DBL_MAX_10_EXP + MAX_PRECISION + 16];
  char *end = decimal_write(text, &decimal, is_scientific ? decimal.exponent : 0, decimals);
  if (end[-1] == '.' && !(field->flags & KEEPS_POINT)) end--;
  if (is_scientific) end += format_into(end, sizeof "e+308", "e%+03d", decimal.exponent);
  put_field(out, field, text, end - text);
}

static int read_count(const char **format, va_list *arguments) {
  if (**format == '*') {
    ++*format;
    return va_arg(*arguments, int);
  }
  int count = 0;
  while (**format >= '0' && **format <= '9') count = count * 10 + *(*format)++ - '0';
  return count;
}

// `format` comes after a %. Gives the conversion's last character.
static const char *convert(Output *out, const char *format, va_list *arguments) {
  Field field = {.precision = -1};
  for (const char *flag; (flag = strchr(FLAGS, *format)); format++) field.flags |= 1 << (flag - FLAGS);
  field.width = read_count(&format, arguments);
  if (*format == '.') {
    format++;
    field.precision = read_count(&format, arguments);
  }
  bool is_wide = *format == 'l' || (*format == 'z' && sizeof(size_t) > sizeof(int));
  while (*format == 'l' || *format == 'z') format++;
  char kind = *format;
  if (kind == '%' || kind == 'c') {
    put(out, kind == '%' ? kind : (char)va_arg(*arguments, int));
  } else if (kind == 's') {
    put_string(out, &field, va_arg(*arguments, const char *));
  } else if (kind == 'p') {
    put_integer(out, &field, 'x', (uintptr_t)va_arg(*arguments, void *));
  } else if (kind >= 'e' && kind <= 'g') {
    put_float(out, &field, kind, va_arg(*arguments, double));
  } else {
    int64_t value = is_wide ? va_arg(*arguments, long long) : va_arg(*arguments, int);
    put_integer(out, &field, kind, is_wide || kind == 'd' ? (uint64_t)value : (uint32_t)value);
  }
  return format;
}

size_t format_list(char *out, size_t room, const char *format, va_list arguments) {
  Output output = {out, room};
  va_list rest;
  va_copy(rest, arguments);
  for (; *format; format++) {
    if (*format == '%') {
      format = convert(&output, format + 1, &rest);
    } else {
      put(&output, *format);
    }
  }
  va_end(rest);
  if (room) out[output.length < room ? output.length : room - 1] = 0;
  return output.length;
}

size_t format_into(char *out, size_t room, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = format_list(out, room, format, arguments);
  va_end(arguments);
  return length;
}

#ifdef __EMSCRIPTEN__
// Emscripten's name for sprintf without floats. The runtime formats an address with it, and libc's would
// bring a second formatter into the download.
int siprintf(char *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = format_list(out, SIZE_MAX, format, arguments);
  va_end(arguments);
  return (int)length;
}
#endif
