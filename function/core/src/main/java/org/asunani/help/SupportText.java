package org.asunani.help;

import org.asunani.text.Language;

/**
 * The fixed reply to a call for help. Nobody knows who wrote, so it must never say that someone is
 * coming; and the rules can be wrong, so it leaves the student free to go on asking.
 */
public final class SupportText {
  private SupportText() {}

  public static String in(Language language) {
    return switch (language) {
      case JAPANESE ->
          """
          書いてくれてありがとう。あなたや友だちがつらい思いをしているなら、ひとりで抱えなくて大丈夫です。\
          わたしはAIなので、そばで力になることができません。信頼できる大人や、下の相談先に話してみてください。\
          うまく話せなくてもかまいません。いま危ないときは、すぐに近くの大人に知らせるか、緊急の番号に電話してください。\
          学校のことは、このまま続けて質問できます。""";
      case EASY_JAPANESE ->
          """
          かいて くれて ありがとう。あなたや ともだちが つらい とき、ひとりで がまん しなくて いいです。\
          わたしは AIです。ひとでは ありません。あんしん できる おとなや、したの ところに はなして ください。\
          じょうずに はなせなくても だいじょうぶです。いま あぶない ときは、すぐ ちかくの おとなに いって ください。\
          がっこうの ことは、また ここで きく ことが できます。""";
      case ENGLISH ->
          """
          Thank you for writing this. If you or a friend are going through something hard, you do \
          not have to carry it alone. I am an AI and cannot be there for you as a person can, so \
          please talk to an adult you trust, or to one of the places below. You do not need the \
          right words. If anyone is in danger now, tell an adult nearby or call the emergency \
          number. You can go on asking about school here whenever you like.""";
      case PORTUGUESE ->
          """
          Que bom que você escreveu. Se você ou alguém próximo está passando por algo difícil, \
          não precisa enfrentar isso sem ajuda. Sou uma IA e não posso estar ao seu lado como uma \
          pessoa, então converse com um adulto de confiança ou com um dos contatos abaixo. Não \
          precisa achar as palavras certas. Se alguém está em perigo agora, avise um adulto por \
          perto ou ligue para o número de emergência. Você pode continuar perguntando sobre a \
          escola aqui quando quiser.""";
    };
  }
}
