package org.thereabouts.android.notices

import android.app.Notification
import android.app.NotificationChannel
import android.app.NotificationManager
import android.app.PendingIntent
import android.content.Context
import androidx.annotation.StringRes
import androidx.core.app.NotificationCompat
import java.util.UUID
import org.thereabouts.android.R
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.system
import org.thereabouts.core.NoticeKind

/** The kinds of notification that the owner can tune apart in the system's settings. */
internal enum class Channel(private val id: String, @param:StringRes val label: Int, private val importance: Int) {
    LOGGING("thereabouts.logging", R.string.thereabouts_channel_logging, NotificationManager.IMPORTANCE_LOW),
    CONTACTS("thereabouts.contacts", R.string.thereabouts_channel_contacts, NotificationManager.IMPORTANCE_DEFAULT),
    QUESTIONS("thereabouts.questions", R.string.thereabouts_channel_questions, NotificationManager.IMPORTANCE_DEFAULT),
    PROBLEMS("thereabouts.problems", R.string.thereabouts_channel_problems, NotificationManager.IMPORTANCE_DEFAULT);

    fun builder(context: Context): NotificationCompat.Builder {
        val channel = NotificationChannel(id, context.getString(label), importance).also {
            it.setShowBadge(this != LOGGING)
        }
        context.system<NotificationManager>().createNotificationChannel(channel)
        return NotificationCompat.Builder(context, id).setSmallIcon(R.drawable.thereabouts_icon)
    }
}

/** Without the permission the system drops it, and the app's first screen says the same things. */
internal fun Context.show(tag: String?, id: Int, notification: Notification) =
    system<NotificationManager>().notify(tag, id, notification)

/** Intents that differ only in their extras would share one PendingIntent, so each gets an identifier. */
internal suspend fun Thereabouts.opening(kind: NoticeKind?): PendingIntent {
    val intent = screenFor(kind).setIdentifier(kind?.tag)
    val flags = PendingIntent.FLAG_IMMUTABLE or PendingIntent.FLAG_UPDATE_CURRENT
    return PendingIntent.getActivity(context, 0, intent, flags)
}

/** Notices about the same thing share a tag, so that one replaces another. Tags reach logs, so they hold no name. */
internal val NoticeKind.tag: String
    get() = when (this) {
        NoticeKind.Questions -> "questions"
        NoticeKind.Suggestion -> "suggestion"
        NoticeKind.Stalled -> "stalled"
        is NoticeKind.Refused -> "refused-${digest(contact)}"
        is NoticeKind.Answer -> "answer-${digest(contact)}"
        is NoticeKind.Compare -> "compare-${digest(contact)}"
        is NoticeKind.NewRelay -> "relay-${digest(contact)}"
    }

private fun digest(name: String) = UUID.nameUUIDFromBytes(name.encodeToByteArray())
