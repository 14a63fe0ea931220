package wres;

import java.util.ArrayList;
import java.util.Arrays;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

/** Builds Weka's tables from whole arrays: a call from Python for each row would cost far more. */
public final class Tables {
  private Tables() {}

  /** An empty table. An attribute whose {@code values} are null is numeric; the last is the class. */
  public static Instances header(String[] names, String[][] values) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int i = 0; i < names.length; i++) {
      attributes.add(
          values[i] == null
              ? new Attribute(names[i])
              : new Attribute(names[i], Arrays.asList(values[i])));
    }
    Instances header = new Instances("wres", attributes, 0);
    header.setClassIndex(names.length - 1);
    return header;
  }

  /** The header with rows. {@code cells} holds row after row, class included; NaN is missing. */
  public static Instances filled(Instances header, double[] cells) {
    int width = header.numAttributes();
    Instances table = new Instances(header, cells.length / width);
    for (int start = 0; start < cells.length; start += width) {
      table.add(new DenseInstance(1, Arrays.copyOfRange(cells, start, start + width)));
    }
    return table;
  }
}
