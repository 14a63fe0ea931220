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

  /** A classifier that knows no weights gets rows drawn by them. */
  public static void train(AbstractClassifier classifier, Instances rows, boolean weighted) throws Exception {
    boolean draw = weighted && !(classifier instanceof WeightedInstancesHandler);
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
