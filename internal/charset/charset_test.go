package charset

import (
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

func encode(t *testing.T, enc encoding.Encoding, text string) []byte {
	t.Helper()
	data, err := enc.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestChineseIsReadInEveryUsualEncoding(t *testing.T) {
	for _, enc := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, simplifiedchinese.GBK,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		for _, text := range []string{"# 测试", `{"title": "昇腾推理卡"}`, "# 将a和b的和拷贝到Device侧", "# 申请内存，大小为N"} {
			if got, err := Decode(encode(t, enc, text)); got != text {
				t.Errorf("%v: %q became %q: %v", enc, text, got, err)
			}
		}
	}
}

func TestEuropeanTextIsNeverReadAsChinese(t *testing.T) {
	for enc, texts := range map[encoding.Encoding][]string{
		charmap.Windows1252: {"größer", "GRÖßE GRÜßE", "ação, AÇÃO", "päättää", "'ÄÖÜäöü'", "'ÄÖ'", "20 °C, 5 µs", "créée", "«»"},
		charmap.Windows1251: {"Привет", "размер буфера"},
	} {
		for _, text := range texts {
			if got, err := Decode(encode(t, enc, text)); err == nil || !err.Unmarked {
				t.Errorf("%q became %q: %v", text, got, err)
			}
		}
	}
}
