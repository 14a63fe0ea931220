package wres;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Random;
import weka.classifiers.Classifier;
import weka.classifiers.evaluation.Evaluation;
import weka.classifiers.evaluation.NominalPrediction;
import weka.core.Instance;
import weka.core.Instances;

/** One fold, trained and tested by the calls that Weka's own cross-validation makes. */
public final class Fold {
  /** Processor time, which other work on the machine does not inflate. */
  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

  public final double buildSeconds;
  public final double testSeconds;

  /** A class index for each test row; NaN where the classifier gave no answer. */
  public final double[] predictions;

  /** The probability of each class, row after row. */
  public final double[] probabilities;

  private final Classifier classifier;
  private final Instances train;
  private final Instances test;

  public Fold(Classifier classifier, Instances train, Instances test) throws Exception {
    this.classifier = classifier;
    this.train = train;
    this.test = test;
    long start = CLOCK.getCurrentThreadCpuTime();
    Perceptron.build(classifier, train);
    long built = CLOCK.getCurrentThreadCpuTime();
    Evaluation evaluation = new Evaluation(train);
    predictions = evaluation.evaluateModel(classifier, test);
    buildSeconds = (built - start) / 1e9;
    testSeconds = (CLOCK.getCurrentThreadCpuTime() - built) / 1e9;
    int classes = test.numClasses();
    probabilities = new double[predictions.length * classes];
    for (int row = 0; row < predictions.length; row++) {
      NominalPrediction said = (NominalPrediction) evaluation.predictions().get(row);
      System.arraycopy(said.distribution(), 0, probabilities, row * classes, classes);
    }
  }

  /** The trained model as Weka prints it. */
  public String modelText() {
    return classifier.toString();
  }

  /** The predictions once one attribute's values are shuffled among the test rows. */
  public double[] predictionsWithShuffled(int attribute, long seed) throws Exception {
    Instances shuffled = new Instances(test);
    Random random = new Random(seed);
    for (int row = shuffled.numInstances() - 1; row > 0; row--) {
      Instance one = shuffled.instance(row);
      Instance other = shuffled.instance(random.nextInt(row + 1));
      double value = one.value(attribute);
      one.setValue(attribute, other.value(attribute));
      other.setValue(attribute, value);
    }
    Evaluation evaluation = new Evaluation(train);
    evaluation.setDiscardPredictions(true);
    return evaluation.evaluateModel(classifier, shuffled);
  }
}
