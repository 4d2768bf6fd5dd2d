package org.thereabouts.android.keys

import java.io.File
import java.io.IOException
import java.nio.file.Files
import java.nio.file.StandardCopyOption
import java.security.GeneralSecurityException
import java.security.ProviderException
import java.security.SecureRandom
import java.util.UUID
import javax.crypto.AEADBadTagException
import javax.crypto.Cipher
import javax.crypto.spec.GCMParameterSpec
import org.thereabouts.core.AgentException
import org.thereabouts.core.hasDatabase

private const val TRANSFORMATION = "AES/GCM/NoPadding"
private const val KEY_BYTES = 32
private const val NONCE_BYTES = 12
private const val TAG_BYTES = 16

/**
 * The random key of the database in [folder], wrapped by one of [keys].
 *
 * A key's file is named after its wrapping key, and holds the nonce and the sealed key. None is ever overwritten or
 * deleted: a Keystore that fails today may work tomorrow, and open a database that was set aside.
 */
internal class DatabaseKey(private val folder: File, private val keys: WrappingKeys) {
    private val files = folder.resolveSibling("${folder.name}-keys")

    /** @throws AgentException.WrongKey if there is a database and its key is lost. */
    fun load(): ByteArray = try {
        if (hasDatabase(folder.path)) unwrap() ?: throw AgentException.WrongKey() else create()
    } catch (error: GeneralSecurityException) {
        throw unavailable(error)
    } catch (error: ProviderException) {
        throw unavailable(error)
    } catch (error: IOException) {
        throw unavailable(error)
    }

    private fun unavailable(error: Exception) =
        AgentException.Io("the phone's key store failed (${error.javaClass.simpleName}); try again after a restart")

    /**
     * Returns null if the key is lost. A Keystore exception does not count as a loss, since a busy Keystore throws the
     * same ones.
     */
    private fun unwrap(): ByteArray? {
        val file = files.resolve("current").takeIf(File::exists)?.let { files.resolve(it.readText()) }
        val bytes = file?.takeIf(File::isFile)?.readBytes()
        if (file == null || bytes == null || bytes.size != NONCE_BYTES + KEY_BYTES + TAG_BYTES) return null
        return try {
            val wrapping = keys.find(file.name) ?: return null
            Cipher.getInstance(TRANSFORMATION).run {
                init(Cipher.DECRYPT_MODE, wrapping, GCMParameterSpec(TAG_BYTES * Byte.SIZE_BITS, bytes, 0, NONCE_BYTES))
                doFinal(bytes, NONCE_BYTES, KEY_BYTES + TAG_BYTES)
            }
        } catch (_: AEADBadTagException) {
            null
        }
    }

    private fun create(): ByteArray {
        val alias = "thereabouts-${UUID.randomUUID()}"
        val key = ByteArray(KEY_BYTES).also(SecureRandom()::nextBytes)
        val cipher = Cipher.getInstance(TRANSFORMATION).apply { init(Cipher.ENCRYPT_MODE, keys.create(alias)) }
        store(alias, cipher.iv + cipher.doFinal(key))
        store("current", alias.encodeToByteArray())
        return key
    }

    /** The key must be safely on disk before anything is encrypted under it. */
    private fun store(name: String, bytes: ByteArray) {
        Files.createDirectories(files.toPath())
        val draft = files.resolve("draft")
        draft.outputStream().use {
            it.write(bytes)
            it.fd.sync()
        }
        Files.move(draft.toPath(), files.resolve(name).toPath(), StandardCopyOption.ATOMIC_MOVE)
    }
}
