package org.asunani.help;

import org.asunani.text.Language;

/**
 * The fixed reply to a call for help. Nobody knows who wrote, so it must never say that someone is
 * coming; and the rules can be wrong, so it leaves the student free to go on asking.
 */
public final class HelpText {
  private HelpText() {}

  /** For a message that only may be a call for help, so it must sit well with one that is not. */
  public static String gentleLine(Language language) {
    return switch (language) {
      case JAPANESE -> "もし、つらいことや心配なことがあれば、ここで話を聞いてもらえます。";
      case EASY_JAPANESE -> "つらい ことや しんぱいな ことが あったら、ここで はなす ことが できます。";
      case ENGLISH -> "If something is hard or worrying you, someone here will listen.";
      case PORTUGUESE -> "Se algo está difícil ou preocupa você, aqui tem alguém para ouvir.";
      case VIETNAMESE -> "Nếu em đang buồn hay lo lắng điều gì, ở đây có người sẵn sàng lắng nghe.";
      case CHINESE -> "如果你有难受或担心的事，这里有人愿意听你说。";
    };
  }

  public static String in(Language language) {
    return switch (language) {
      case JAPANESE ->
          """
          書いてくれてありがとう。あなたや友だちがつらい思いをしているなら、ひとりで抱えなくて大丈夫です。\
          わたしはAIなので、そばで力になることができません。信頼できる大人や、ここにある相談先に話してみてください。\
          うまく話せなくてもかまいません。いま危ないときは、すぐに近くの大人に知らせるか、緊急の番号に電話してください。\
          学校のことは、このまま続けて質問できます。""";
      case EASY_JAPANESE ->
          """
          かいて くれて ありがとう。あなたや ともだちが つらい とき、ひとりで がまん しなくて いいです。\
          わたしは AIです。ひとでは ありません。あんしん できる おとなや、ここに ある ところに はなして ください。\
          じょうずに はなせなくても だいじょうぶです。いま あぶない ときは、すぐ ちかくの おとなに いって ください。\
          がっこうの ことは、また ここで きく ことが できます。""";
      case ENGLISH ->
          """
          Thank you for writing this. If you or a friend are going through something hard, you do \
          not have to carry it alone. I am an AI and cannot be there for you as a person can, so \
          please talk to an adult you trust, or to one of these helplines. You do not need the \
          right words. If anyone is in danger now, tell an adult nearby or call the emergency \
          number. You can go on asking about school here whenever you like.""";
      case PORTUGUESE ->
          """
          Que bom que você escreveu. Se você ou alguém próximo está passando por algo difícil, \
          não precisa enfrentar isso sem ajuda. Sou uma IA e não posso estar ao seu lado como uma \
          pessoa, então converse com um adulto de confiança ou com um destes contatos. Não \
          precisa achar as palavras certas. Se alguém está em perigo agora, avise um adulto por \
          perto ou ligue para o número de emergência. Você pode continuar perguntando sobre a \
          escola aqui quando quiser.""";
      case VIETNAMESE ->
          """
          Cảm ơn em đã viết ra điều này. Nếu em hoặc bạn của em đang gặp chuyện khó khăn, em \
          không phải chịu đựng một mình. Mình là AI nên không thể ở bên em như một con người. Hãy \
          nói chuyện với người lớn mà em tin tưởng, hoặc với một trong những nơi hỗ trợ này. Em \
          chưa biết nói thế nào cũng không sao. Nếu có ai đang gặp nguy hiểm, hãy báo ngay cho \
          người lớn ở gần hoặc gọi số khẩn cấp. Em vẫn có thể hỏi tiếp về trường học ở đây.""";
      case CHINESE ->
          """
          谢谢你愿意写下来。如果你或你的朋友正在经历难受的事，不用一个人扛着。\
          我是AI，没办法像真人一样陪在你身边。请和你信任的大人说一说，或者联系这些求助热线。\
          不知道怎么说也没关系。如果现在有人有危险，请马上告诉身边的大人，或拨打紧急电话。\
          学校的事，你随时可以继续在这里问。""";
    };
  }
}
