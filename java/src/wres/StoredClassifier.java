package wres;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import weka.classifiers.Classifier;

/** A built classifier to bytes and back. Reading admits only classes that hold data and compute on it. */
public final class StoredClassifier {
  /**
   * The first pattern that matches decides, and the last refuses all else. Left out on purpose is whatever
   * runs scripts or expressions, opens files or databases, or deserialises further bytes without this
   * filter: weka.classifiers.misc, weka.core.SerializedObject, AddExpression, AddClassification.
   */
  private static final ObjectInputFilter ALLOWED =
      ObjectInputFilter.Config.createFilter(
          String.join(
              ";",
              "maxdepth=2000",
              "maxarray=500000000",
              in("java.lang", "Object String Number Boolean Byte Character Short Integer Long Float Double"),
              in("java.lang", "Enum StringBuffer StringBuilder"),
              in("java.util", "ArrayList LinkedList Vector Stack BitSet Random Map$Entry"),
              in("java.util", "HashMap LinkedHashMap Hashtable TreeMap HashSet LinkedHashSet TreeSet"),
              in("java.util", "concurrent.atomic.AtomicInteger"),
              // CostSensitiveClassifier keeps the name of a folder, which it reads only while it is built.
              in("java.io", "File"),
              in("weka.classifiers", "* bayes.** functions.** lazy.** meta.** rules.** trees.**"),
              in("weka.classifiers.evaluation", "Evaluation"),
              in("weka", "estimators.* attributeSelection.* core.matrix.* core.neighboursearch.**"),
              in("weka.core", "Instances Instance AbstractInstance DenseInstance SparseInstance"),
              in("weka.core", "BinarySparseInstance Attribute AttributeMetaInfo"),
              in("weka.core", "NominalAttributeInfo AttributeLocator StringLocator RelationalLocator"),
              in("weka.core", "Range SingleIndex SelectedTag Tag FastVector Queue* Matrix"),
              in("weka.core", "Capabilities* NormalizableDistance EuclideanDistance ManhattanDistance"),
              in("weka.core", "ChebyshevDistance MinkowskiDistance"),
              in("weka.core", "stopwords.Null stemmers.NullStemmer tokenizers.*"),
              in("weka.filters", "Filter SimpleFilter SimpleBatchFilter SimpleStreamFilter"),
              in("weka.filters", "AllFilter MultiFilter"),
              in("weka.filters.supervised.attribute", "Discretize NominalToBinary AttributeSelection"),
              in("weka.filters.supervised.attribute", "ClassOrder"),
              in("weka.filters.supervised.instance", "ClassBalancer Resample SpreadSubsample"),
              in("weka.filters.unsupervised.attribute", "PotentialClassIgnorer Discretize PKIDiscretize"),
              in("weka.filters.unsupervised.attribute", "NominalToBinary NumericToBinary MakeIndicator"),
              in("weka.filters.unsupervised.attribute", "ReplaceMissingValues Normalize Standardize Center"),
              in("weka.filters.unsupervised.attribute", "Remove RemoveUseless RemoveByName Reorder"),
              in("weka.filters.unsupervised.attribute", "RandomProjection PrincipalComponents"),
              in("weka.filters.unsupervised.instance", "RemoveWithValues Resample"),
              in("wres", "SvmSettings"),
              "!*"));

  private StoredClassifier() {}

  public static byte[] write(Classifier classifier) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(classifier);
    }
    return bytes.toByteArray();
  }

  /** A class that is not allowed is named by an InvalidClassException, before any of its code has run. */
  public static Classifier read(byte[] bytes) throws IOException, ClassNotFoundException {
    Class<?>[] refused = {null};
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      in.setObjectInputFilter(
          info -> {
            ObjectInputFilter.Status status = ALLOWED.checkInput(info);
            if (status == ObjectInputFilter.Status.REJECTED && refused[0] == null) {
              refused[0] = info.serialClass();
            }
            return status;
          });
      return (Classifier) in.readObject();
    } catch (InvalidClassException error) {
      if (refused[0] == null) {
        throw error;
      }
      throw new InvalidClassException("it holds " + refused[0].getName() + ", which is not allowed");
    }
  }

  private static String in(String javaPackage, String names) {
    return javaPackage + "." + names.replace(" ", ";" + javaPackage + ".");
  }
}
