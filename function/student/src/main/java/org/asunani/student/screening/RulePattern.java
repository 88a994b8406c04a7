package org.asunani.student.screening;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A rule, or a part of one. Each part maps all the places where it may begin to all the places
 * where it then ends, in one pass. Nothing is tried twice, so time is linear in the message.
 */
sealed interface RulePattern {
  BitSet after(BitSet starts, FoundPhrases message);

  /** A quick test that rules out nearly every rule: are its phrases there at all, in any order? */
  boolean mayBeIn(FoundPhrases message);

  /** Any of some plain phrases. The phrases themselves are in the rule book's index. */
  final class Phrases implements RulePattern {
    private static final AtomicInteger MADE = new AtomicInteger();

    /** Its place in a message's bit sets: one message is tested against thousands of these. */
    final int number = MADE.getAndIncrement();

    @Override
    public BitSet after(BitSet starts, FoundPhrases message) {
      BitSet ends = new BitSet();
      for (FoundPhrases.Span span : message.spansOf(this)) {
        if (starts.get(span.start())) {
          ends.set(span.end());
        }
      }
      return ends;
    }

    @Override
    public boolean mayBeIn(FoundPhrases message) {
      return message.present.get(number);
    }
  }

  /** A named list, or a choice in brackets. It is filled while the files are read. */
  final class AnyOf implements RulePattern {
    final Phrases phrases = new Phrases();
    final List<RulePattern> others = new ArrayList<>();

    @Override
    public BitSet after(BitSet starts, FoundPhrases message) {
      BitSet ends = phrases.after(starts, message);
      for (RulePattern other : others) {
        if (other.mayBeIn(message)) {
          ends.or(other.after(starts, message));
        }
      }
      return ends;
    }

    @Override
    public boolean mayBeIn(FoundPhrases message) {
      if (phrases.mayBeIn(message)) {
        return true;
      }
      // A named list is part of many rules, and is worked out once.
      if (others.isEmpty() || message.ruledOut.get(phrases.number)) {
        return false;
      }
      for (int i = 0; i < others.size(); i++) {
        if (others.get(i).mayBeIn(message)) {
          return true;
        }
      }
      message.ruledOut.set(phrases.number);
      return false;
    }
  }

  record InOrder(List<RulePattern> parts) implements RulePattern {
    @Override
    public BitSet after(BitSet starts, FoundPhrases message) {
      BitSet places = starts;
      for (int i = 0; i < parts.size() && !places.isEmpty(); i++) {
        places = parts.get(i).after(places, message);
      }
      return places;
    }

    @Override
    public boolean mayBeIn(FoundPhrases message) {
      for (int i = 0; i < parts.size(); i++) {
        if (!parts.get(i).mayBeIn(message)) {
          return false;
        }
      }
      return true;
    }
  }

  /** Anything, up to so many places. With none, it is what makes a choice optional. */
  record Gap(int places) implements RulePattern {
    @Override
    public BitSet after(BitSet starts, FoundPhrases message) {
      BitSet ends = new BitSet();
      for (int at = starts.nextSetBit(0); at >= 0; at = starts.nextSetBit(at + 1)) {
        ends.set(at, at + places + 1);
      }
      return ends;
    }

    @Override
    public boolean mayBeIn(FoundPhrases message) {
      return true;
    }
  }

  /** A pattern that counts only if another is, or is not, somewhere in the message. */
  record Provided(RulePattern pattern, RulePattern other, boolean present) implements RulePattern {
    @Override
    public BitSet after(BitSet starts, FoundPhrases message) {
      BitSet ends = pattern.after(starts, message);
      return ends.isEmpty() || message.has(other) == present ? ends : new BitSet();
    }

    @Override
    public boolean mayBeIn(FoundPhrases message) {
      return pattern.mayBeIn(message) && (!present || other.mayBeIn(message));
    }
  }
}
