package org.asunani.emulator;

import static java.util.stream.Collectors.joining;

import com.google.cloud.vertexai.api.Candidate;
import com.google.cloud.vertexai.api.Content;
import com.google.cloud.vertexai.api.GenerateContentRequest;
import com.google.cloud.vertexai.api.GenerateContentResponse;
import com.google.cloud.vertexai.api.GenerateContentResponse.PromptFeedback;
import com.google.cloud.vertexai.api.GenerateContentResponse.UsageMetadata;
import com.google.cloud.vertexai.api.Part;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import org.asunani.emulator.Script.Finish;
import org.asunani.prompt.Prompt;

/** Between Vertex AI's messages and the emulator's own. */
final class VertexMessages {

  private VertexMessages() {}

  /** Turns alternate, from the user's to the user's, and none is empty. */
  static boolean isValid(GenerateContentRequest request) {
    List<Content> turns = request.getContentsList();
    for (int i = 0; i < turns.size(); i++) {
      if (!turns.get(i).getRole().equals(i % 2 == 0 ? "user" : "model")
          || text(turns.get(i)).isEmpty()) {
        return false;
      }
    }
    return turns.size() % 2 == 1;
  }

  static Call call(long number, GenerateContentRequest request) {
    List<Content> turns = request.getContentsList();
    var history = new ArrayList<Prompt.Turn>();
    for (int i = 0; i + 1 < turns.size(); i += 2) {
      history.add(new Prompt.Turn(text(turns.get(i)), text(turns.get(i + 1))));
    }
    return new Call(
        number,
        request.getModel().substring(request.getModel().lastIndexOf('/') + 1),
        request.getLabelsOrDefault("school", ""),
        new Prompt(
            text(request.getSystemInstruction()), history, text(turns.get(turns.size() - 1))),
        request.getGenerationConfig().getMaxOutputTokens(),
        request);
  }

  private static String text(Content content) {
    return content.getPartsList().stream().map(Part::getText).collect(joining());
  }

  static GenerateContentResponse response(Script.Chunk chunk) {
    var response = GenerateContentResponse.newBuilder();
    Finish finish = chunk.finish();
    if (finish == Finish.PROMPT_BLOCKED) {
      response.setPromptFeedback(
          PromptFeedback.newBuilder()
              .setBlockReason(PromptFeedback.BlockedReason.PROHIBITED_CONTENT));
    } else {
      var part = Part.newBuilder().setText(chunk.text()).setThought(chunk.thought());
      var candidate =
          Candidate.newBuilder().setContent(Content.newBuilder().setRole("model").addParts(part));
      if (finish != null) {
        candidate.setFinishReason(Candidate.FinishReason.valueOf(finish.name()));
      }
      response.addCandidates(candidate);
    }
    // Like Vertex AI, it sends usage with no counts in a chunk that reports none.
    Tokens tokens = chunk.tokens() == null ? Tokens.NONE : chunk.tokens();
    return response
        .setUsageMetadata(
            UsageMetadata.newBuilder()
                .setPromptTokenCount(Ints.saturatedCast(tokens.prompt()))
                .setCachedContentTokenCount(Ints.saturatedCast(tokens.cached()))
                .setCandidatesTokenCount(Ints.saturatedCast(tokens.answer()))
                .setThoughtsTokenCount(Ints.saturatedCast(tokens.thinking()))
                .setTotalTokenCount(Ints.saturatedCast(tokens.prompt() + tokens.output())))
        .build();
  }
}
