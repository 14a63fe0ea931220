package wres;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import weka.classifiers.Classifier;
import weka.classifiers.IteratedSingleClassifierEnhancer;
import weka.classifiers.trees.RandomForest;
import weka.classifiers.trees.RandomTree;
import weka.core.Instances;
import weka.core.Utils;

/** A built RandomForest as flat arrays, breadth first. Weka has no getters for its trees, hence reflection. */
public final class ForestExport {
  private static final int LEAF = -1;

  /** For each node, the attribute that it tests, or LEAF. */
  public final int[] attribute;
  /** For each node, its share of its parent's training rows. */
  public final double[] share;
  /** For each split; NaN where the attribute is nominal. */
  public final double[] threshold;
  /** For each leaf in turn, the probability of each class. */
  public final double[] distribution;

  /** A node that waits for its turn. An empty one answers with the `inherited` class counts. */
  private static final class Waiting {
    final Object node;
    final double share;
    final double[] inherited;

    Waiting(Object node, double share, double[] inherited) {
      this.node = node;
      this.share = share;
      this.inherited = inherited;
    }
  }

  /** False for a subclass, which may predict in its own way, and where Weka fell back on ZeroR. */
  public static boolean canExport(Classifier classifier) throws ReflectiveOperationException {
    if (classifier.getClass() != RandomForest.class) {
      return false;
    }
    for (Classifier tree : trees(classifier)) {
      if (field(RandomTree.class, "m_Tree").get(tree) == null
          || ((RandomTree) tree).getAllowUnclassifiedInstances()) {
        return false;
      }
    }
    return true;
  }

  public ForestExport(Classifier forest, Instances header) throws ReflectiveOperationException {
    Field root = field(RandomTree.class, "m_Tree");
    Field successors = field(root.getType(), "m_Successors");
    Field tested = field(root.getType(), "m_Attribute");
    Field splitPoint = field(root.getType(), "m_SplitPoint");
    Field proportions = field(root.getType(), "m_Prop");
    Field classCounts = field(root.getType(), "m_ClassDistribution");

    IntStream.Builder attributes = IntStream.builder();
    DoubleStream.Builder shares = DoubleStream.builder();
    DoubleStream.Builder thresholds = DoubleStream.builder();
    DoubleStream.Builder distributions = DoubleStream.builder();
    Queue<Waiting> queue = new ArrayDeque<>();
    for (Classifier tree : trees(forest)) {
      queue.add(new Waiting(root.get(tree), 1, new double[header.numClasses()]));
    }
    for (Waiting next = queue.poll(); next != null; next = queue.poll()) {
      int index = tested.getInt(next.node);
      double[] counts = (double[]) classCounts.get(next.node);
      boolean empty = index == LEAF && counts == null;
      attributes.add(index);
      // A missing value passes an empty child by.
      shares.add(empty ? 0 : next.share);
      if (index == LEAF) {
        Arrays.stream(normalised(empty ? next.inherited : counts)).forEach(distributions);
        continue;
      }
      thresholds.add(header.attribute(index).isNominal() ? Double.NaN : splitPoint.getDouble(next.node));
      Object[] children = (Object[]) successors.get(next.node);
      double[] childShares = (double[]) proportions.get(next.node);
      for (int child = 0; child < children.length; child++) {
        queue.add(new Waiting(children[child], childShares[child], counts == null ? next.inherited : counts));
      }
    }
    attribute = attributes.build().toArray();
    share = shares.build().toArray();
    threshold = thresholds.build().toArray();
    distribution = distributions.build().toArray();
  }

  private static double[] normalised(double[] counts) {
    double total = Utils.sum(counts);
    return Arrays.stream(counts).map(count -> total > 0 ? count / total : 0).toArray();
  }

  private static Classifier[] trees(Classifier forest) throws ReflectiveOperationException {
    return (Classifier[]) field(IteratedSingleClassifierEnhancer.class, "m_Classifiers").get(forest);
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
