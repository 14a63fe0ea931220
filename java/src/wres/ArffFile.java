package wres;

import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.ArffLoader.ArffReader;

/** What Weka reads from ARFF, as whole arrays. {@link Tables} makes Weka's table of them again. */
public final class ArffFile {
  /** Enough for any double to read back to the same bits. */
  private static final int DECIMALS = 340;

  public final String[] names;

  /** The list of each nominal attribute; null for the others. */
  public final String[][] values;

  /** The lines that declare each string, relational or weighted attribute; null for the others. */
  public final String[] declarations;

  /** The strings, or the bags of rows as ARFF, that an attribute's cells count; null for the others. */
  public final String[][] texts;

  public final double[] cells;
  public final double[] weights;

  public ArffFile(String text) throws IOException {
    // A date must be the same number on every machine.
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    Instances table = new StrictReader(text).getData();
    int width = table.numAttributes();
    names = new String[width];
    values = new String[width][];
    declarations = new String[width];
    texts = new String[width][];
    for (int i = 0; i < width; i++) {
      Attribute attribute = table.attribute(i);
      boolean hasTexts = attribute.isString() || attribute.isRelationValued();
      names[i] = attribute.name();
      values[i] = attribute.isNominal() ? entries(attribute) : null;
      texts[i] = hasTexts ? entries(attribute) : null;
      boolean weighted = attribute.weight() != 1 && !attribute.isDate();
      declarations[i] = hasTexts || weighted ? attribute.toString() : null;
    }
    cells = new double[table.size() * width];
    for (int row = 0; row < table.size(); row++) {
      System.arraycopy(table.get(row).toDoubleArray(), 0, cells, row * width, width);
    }
    weights = table.stream().mapToDouble(Instance::weight).toArray();
  }

  /** Weka drops one value too many without a word, and so reads a decimal comma as two values. */
  private static final class StrictReader extends ArffReader {
    StrictReader(String text) throws IOException {
      super(new StringReader(text));
    }

    @Override
    protected double getInstanceWeight() throws IOException {
      double weight = super.getInstanceWeight();
      if (Double.isNaN(weight) && m_Tokenizer.ttype == StreamTokenizer.TT_WORD) {
        errorMessage("end of line expected");
      }
      return weight;
    }
  }

  private static String[] entries(Attribute attribute) {
    return IntStream.range(0, attribute.numValues())
        .mapToObj(i -> attribute.isRelationValued() ? bag(attribute.relation(i)) : attribute.value(i))
        .toArray(String[]::new);
  }

  private static String bag(Instances rows) {
    return rows.stream().map(row -> row.toStringMaxDecimalDigits(DECIMALS)).collect(Collectors.joining("\n"));
  }
}
