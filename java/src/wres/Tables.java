package wres;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.converters.ArffLoader.ArffReader;

/** Builds Weka's tables from whole arrays: a call from Python for each row would cost far more. */
public final class Tables {
  private Tables() {}

  /** An empty table, whose last attribute is the class. The arrays are as in {@link ArffFile}. */
  public static Instances header(String[] names, String[][] values, String[] declarations, String[][] texts)
      throws IOException {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int i = 0; i < names.length; i++) {
      if (declarations[i] != null) {
        attributes.add(declared(declarations[i], texts[i] == null ? new String[0] : texts[i]));
      } else if (values[i] != null) {
        attributes.add(new Attribute(names[i], Arrays.asList(values[i])));
      } else {
        attributes.add(new Attribute(names[i]));
      }
    }
    Instances header = new Instances("wres", attributes, 0);
    header.setClassIndex(names.length - 1);
    return header;
  }

  /** The header with rows. {@code cells} holds row after row, class included; NaN is missing. */
  public static Instances filled(Instances header, double[] cells, double[] weights) {
    int width = header.numAttributes();
    Instances table = new Instances(header, weights.length);
    for (int row = 0; row < weights.length; row++) {
      table.add(new DenseInstance(weights[row], Arrays.copyOfRange(cells, row * width, (row + 1) * width)));
    }
    return table;
  }

  private static Attribute declared(String declaration, String[] texts) throws IOException {
    String header = "@relation one\n" + declaration + "\n@data\n";
    Attribute attribute = new Instances(new StringReader(header)).attribute(0);
    for (String text : texts) {
      if (attribute.isString()) {
        attribute.addStringValue(text);
      } else {
        attribute.addRelation(new ArffReader(new StringReader(text), attribute.relation(), 0).getData());
      }
    }
    return attribute;
  }
}
