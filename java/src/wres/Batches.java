package wres;

import java.util.Arrays;
import java.util.Random;
import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.WeightedInstancesHandler;

/** Training and prediction for a model, each in one call from Python. */
public final class Batches {
  private Batches() {}

  /** {@code weights} may be null. A classifier that knows no weights gets rows drawn by them. */
  public static void train(AbstractClassifier classifier, Instances rows, double[] weights) throws Exception {
    for (int row = 0; weights != null && row < weights.length; row++) {
      rows.instance(row).setWeight(weights[row]);
    }
    boolean draw = weights != null && !(classifier instanceof WeightedInstancesHandler);
    classifier.buildClassifier(draw ? rows.resampleWithWeights(new Random(1)) : rows);
  }

  /** The probability of each class, row after row. */
  public static double[] distributions(AbstractClassifier classifier, Instances rows) throws Exception {
    for (Instance row : rows) {
      row.setClassMissing();
    }
    return Arrays.stream(classifier.distributionsForInstances(rows)).flatMapToDouble(Arrays::stream).toArray();
  }
}
