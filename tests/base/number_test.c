#include "keybone/base/number.h"
#include "support/test.h"

TEST(decimal_numbers_are_read)
{
    static const struct {
        const char *text;
        double value;
    } rows[] = {{"12", 12},    {" -0.5 ", -0.5}, {"+3", 3},  {".25", 0.25},
                {"1e3", 1000}, {"25E-1", 2.5},   {"010", 10}};
    EACH_ROW (i, rows) {
        double value = 0;
        expect(number_parse(rows[i].text, &value));
        expect_equal(value, rows[i].value);
    }
}

TEST(other_text_is_no_number)
{
    static const char *const rows[] = {"",    "-",   ".",  "1,5",   "1 2", "0x10",
                                       "nan", "inf", "1e", "1e999", "--1"};
    double value = 0;
    EACH_ROW (i, rows)
        expect(!number_parse(rows[i], &value));
}

TEST(numbers_are_written_without_noise)
{
    expect_text(number_text(0.1 + 0.2).text, "0.3");
    expect_text(number_text(-0.0).text, "0");
    expect_text(number_text(1e9).text, "1000000000");
    expect_text(number_text(0.00001).text, "0.00001");
    expect_text(number_fixed(-0.0004, 3).text, "0");
    expect_text(number_fixed(99.996, 2).text, "100");
    expect_text(number_time_text(2).text, "2.0");
    expect_text(number_time_text(0.9666666).text, "0.9666666");
    expect(!signbit(number_round(-0.001, 1)));
}
