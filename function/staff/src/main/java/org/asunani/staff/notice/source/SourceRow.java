package org.asunani.staff.notice.source;

import com.google.gson.annotations.SerializedName;
import org.asunani.notice.NoticeContent;

/**
 * One row of a source, under the key that its file gives it.
 *
 * @param content held feed updates store it as "said"
 * @param hasUid whether that key comes from a calendar's UID, and so outlasts a change of its text
 */
public record SourceRow(
    int line, String key, @SerializedName("said") NoticeContent content, boolean hasUid) {
  SourceRow with(NoticeContent other) {
    return new SourceRow(line, key, other, hasUid);
  }
}
