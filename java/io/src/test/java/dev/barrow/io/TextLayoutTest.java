package dev.barrow.io;

import static dev.barrow.io.Tables.assertRefused;
import static dev.barrow.io.Tables.read;
import static dev.barrow.io.Tables.shown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.table.Table;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Separators, headers and quotes. In the tables of cases, a tilde stands for a line break. */
class TextLayoutTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5,2\n-3,1004.25",
        "a,b\n1.500000,2.0000\n-3.000000000000000000e+00,1004.2500",
        "\ufeffa,b\r\n1.5,2\r\n-3,1004.25\r\n",
        "a,b\r1.5,2\r-3,1004.25\r",
        "a;b\n1,5;2\n-3;1.004,25\n",
        "a\tb\n1.5\t2\n-3\t1,004.25\n",
        "# a b\n  1.5   2\n -3.0 1.00425E+3\n",
        "a|b\n1.5|+2\n−3|1004.25\n",
        " a , b \n\n1.5,\u00a02\n,\n\"-3\", \"1004.25\" \n\n",
        "Readings, March 2024\n\na,b\n1.5,2\n-3,1004.25\n",
        "Readings,,\n,,\na,b,\n1.5,2,\n-3,1004.25,\n",
        ",a,b\n0,1.5,2\n1,-3,1004.25\n",
        "ID,day,a,note,b\n7,2024-01-02,1.5,\"x;y,\nz\",2\n9,2024-01-03,-3,,1004.25\n",
        "site,a,b\nnorth,1.5,2\nsouth,-3,1004.25\nTotal,-1.5,1006.25\n",
        "a,b\n\"1,5\",2\n-3,\"1004,25\"\n",
        "\"a\" \"b\"\n\"1\" 1.5 2\n\"2\" -3 1004.25\n",
        "a\tb\nMazda RX4\t1.5\t2\nFiat 128\t-3\t1004.25\n",
        "a,b\n1.5,2,\n-3,1004.25,\n",
        "a,b,note\n1.5,2,5\" nail\n-3,1004.25\n",
        "1.5   2\t\"tin sled\"\n-3   1004.25\t\"red hand cart\"\n",
        "a b name\n1.5 2 \"tin sled\"\n-3 1004.25 \"cart, red\"\n",
        "a\tb\tsize\n1.5\t2\tsize 10\n-3\t1004.25\tsize 12\n"
      })
  void aTableAsPeopleSaveItReadsAsTheCleanOne(String text) {
    assertThat(read(text).toSample().toArray()).containsExactly(1.5, 2, -3, 1004.25);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      value = {
        "site,kind~north,a~south,b => site:C[north, south] kind:C[a, b]",
        "Sites~~site;kind~north;a, b~south;b => site:C[north, south] kind:C[a, b, b]",
        "north,a~south,a~north,b => 1:C[north, south, north] 2:C[a, a, b]",
        "city~New York~Los Angeles~Rome => city:C[New York, Los Angeles, Rome]",
        "who,where~Al,Flat 12 North~Bo,Flat 9 South => who:C[Al, Bo] where:C[Flat 12 North, Flat 9"
            + " South]",
        ",site~0,north~1,south => :N[0, 1] site:C[north, south]",
        "site,v~north,oops~north,1~south,2 => site:C[north, north, south] v:N[oops, 1, 2]",
        "site,a,b~,$,-~north,1,2 => site:C[north] a:N[1] b:N[2]",
        "v site~1 5.1 north~2 4.9 south => :N[1, 2] v:N[5.1, 4.9] site:C[north, south]",
        "v,w~7,1,2~7.1,3,4 => :N[7, 7.1] v:N[1, 3] w:N[2, 4]",
        "\"v\"~\"4\" 5.1~\"9\" 4.9 => :N[4, 9] v:N[5.1, 4.9]",
        "site,kind~Al,north,a~Bo,south,a => :C[Al, Bo] site:C[north, south] kind:C[a, a]",
        "Readings~1,2.5~3,4.5 => 1:N[1, 3] 2:N[2.5, 4.5]",
        "Sites, north~a,b,c~1,2,3 => a:N[1] b:N[2] c:N[3]",
        "a,b~1,2,x~1,3,y => a:N[1, 1] b:N[2, 3] :C[x, y]",
        "RI,Na,Mg~1.5,13.6,4.4 => RI:N[1.5] Na:N[13.6] Mg:N[4.4]",
        "a,,c~1,2,3 => a:N[1] :N[2] c:N[3]",
        "Readings,~1,2 => 1:N[1] 2:N[2]",
        "Na,K~140,4.1 => Na:N[140] K:N[4.1]",
        "a,b~[kg],[m]~1,2 => a:N[1] b:N[2]",
        ",1,,2~,3,,4 => 2:N[1, 3] 3:N[, ] 4:N[2, 4]",
        "v~#DIV/0!~1~2 => v:N[#DIV/0!, 1, 2]",
        "n,text~1,\"say \"\"hi\"\"\"~2,\"a~b, c\" => n:N[1, 2] text:C[say \"hi\", a~b, c]",
        "kind,v~sum,1~max,2~sum,3 => kind:C[sum, max, sum] v:N[1, 2, 3]"
      })
  void findsTheHeaderAndTheCells(String lines, String table) {
    assertThat(shown(read(lines.replace('~', '\n'))).replace('\n', '~')).isEqualTo(table);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      value = {
        "a,b~1,2~3~5,6 => line 3, column 'b': the value is missing (the row ends early)",
        "a,b~1,2~3,4,9~5,6 => line 3, column 3 has a value",
        "1,oops~3,4~5,6 => line 1 may be a header or a row of data",
        "0,1~3.5,4.5~5.5,6.5 => line 1 may be a header or a row of data",
        "a;b~1,234;2~5,678;4 => decimal comma or a thousands separator",
        "a;b~1,234%;2~5,678%;4 => decimal comma or a thousands separator",
        "a~1,5~2,25 => one column with decimal commas",
        "a,b => no rows of data",
        "~ => the file is empty",
        "x,note~1,ok~2,\"5 inch~3,ok~4,ok => line 3, a quote opens here and is never closed",
        "x,note~1,\"5 inch~3,ok => line 2, a quote opens here and is never closed",
        "x,note~1,ok~2,\"5 inch~3,ok~4,\"7 inch~5,ok => line 3, a quote opens here and is not"
            + " closed",
        "x,note~1,ok~2,\"5 inch~3,ok~4,7 inch\"~5,ok => line 3, a quote opens here and encloses"
            + " lines",
        "x,note~1,ok~2,\"~3,\"~5,ok => line 3, a quote opens here and encloses lines",
        "note,x~ok,1~\",2~\",3~ok,5 => line 3, a quote opens here and encloses lines",
        "x,n,y~1,ok,1~2,\"a,2~3,b\",3~5,ok,5 => line 3, a quote opens here and encloses lines",
        "a,b~n,ok~s,\"5~n,ok~s,7\"~n,ok => line 3, a quote opens here and encloses lines",
        "x,note~1,ok~2,\"a\" b => line 3, text follows a closing quote",
        "% made up~~@RELATION r~@attribute a real~@data~1 => ARFF",
        "PK\3\4 [Content_Types].xml => Excel workbook; save the sheet as CSV",
        "PK\3\4 arr_0.npy => .npz archive; unzip it"
      })
  void aFaultyOrAmbiguousTableIsRefusedWithItsCause(String lines, String cause) {
    assertRefused(() -> read(lines.replace('~', '\n')), cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void followsAByteOrderMark(String charset) {
    String text = "\ufeffv,größe\n" + "1,é🐧\n".repeat(9000);
    Table table = read(TableFiles.reader(), text.getBytes(Charset.forName(charset)));
    assertThat(table.names()).containsExactly("v", "größe");
    assertThat(table.column(1).asCategories().labels()).containsExactly("é🐧");
    assertThat(table.size()).isEqualTo(9000);
  }

  @Test
  void aRowPastTheLimitIsRefused() {
    assertRefused(
        () -> read("a,b\n" + "1,2\n".repeat(50) + "7".repeat(40 << 20)),
        "line 52, the row is longer");
  }
}
